package ray

import (
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/view"
)

const groupLabel = "ray.io/node-group"

// labelsOf are those of a group's Ray nodes. KubeRay lets the group's own field replace the start parameter.
func labelsOf(group *view.RayGroup) map[string]string {
	labels := map[string]string{groupLabel: group.Name}
	maps.Copy(labels, group.Labels)
	for pair := range strings.SplitSeq(strings.Trim(group.StartParams["labels"], `"'`), ",") {
		if key, value, found := strings.Cut(pair, "="); found && len(group.Labels) == 0 {
			labels[key] = value
		}
	}
	return labels
}

// withLabels gives a node plenty of each term that work has asked for so far, and that its labels meet.
func (c *catalogue) withLabels(v vector, labels map[string]string) vector {
	const plenty = 1e6 * one
	for i, name := range c.names {
		if term, isTerm := view.RayLabelTermOf(name); isTerm && v.at(i) == 0 && term.Matches(labels) {
			v.add(i, plenty)
		}
	}
	return v
}

// selecting adds a label selector to what work needs, and tells the nodes and the autoscaler of its terms.
func (c *cluster) selecting(resources view.RayResources, selector map[string]string) view.RayResources {
	resources = resources.Selecting(selector)
	known := len(c.names)
	c.shape(resources)
	if len(selector) == 0 || len(c.names) == known {
		return resources
	}
	for pod := range c.object.Pods() {
		if n := c.model.nodes[pod]; n != nil && n.total != nil {
			n.total, n.free = c.withLabels(n.total, n.labels), c.withLabels(n.free, n.labels)
			n.note()
		}
	}
	if c.scaler != nil {
		c.scaler.stale = true
	}
	return resources
}

func isLabelTerm(name string) bool {
	_, isTerm := view.RayLabelTermOf(name)
	return isTerm
}

// unlabelled is how autoscaler v1, which reads no selector, sees some bundles.
func unlabelled(list []bundles) (seen []bundles) {
	isTerm := func(n need) bool { return isLabelTerm(n.name) }
	if !slices.ContainsFunc(list, func(b bundles) bool { return slices.ContainsFunc(b.shape.needs, isTerm) }) {
		return list
	}
	for _, b := range list {
		seen = addBundles(seen, bundles{&shape{needs: slices.DeleteFunc(slices.Clone(b.shape.needs), isTerm), gpus: b.shape.gpus}, b.count})
	}
	return seen
}
