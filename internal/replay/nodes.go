package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// placeOnNodes writes the pools. Where there are only loads and no source tells of nodes, the draft's made-up ones stay.
func (r *replay) placeOnNodes() {
	if !r.nodesKnown && len(r.jobs) == 0 {
		return
	}
	r.nodePools = r.recordedPools()
	if !r.nodesKnown {
		r.nodePools = r.madeUpPools()
		for _, pool := range r.draft.Pools {
			const format = "- {name: %s, count: %d, resources: %s, labels: %s}"
			line := fmt.Sprintf(format, pool.Name, pool.Count, output.Inline(pool.Resources()), output.Inline(pool.Labels))
			r.nodePools = append(r.nodePools, line)
		}
	}
	r.draft.Pools = nil
}

// recordedPools are the lines of the pools that the sources tell of.
func (r *replay) recordedPools() (lines []string) {
	named := map[string]int{}
	for _, pool := range r.pools {
		name := numbered(past.Name(pool.Name), named[past.Name(pool.Name)])
		named[past.Name(pool.Name)]++
		size := fmt.Sprint("count: ", pool.Max)
		if pool.Min < pool.Max {
			size = fmt.Sprintf("autoscale: true, min: %d, max: %d", pool.Min, pool.Max)
		}
		resources := map[corev1.ResourceName]string{}
		for name, amount := range pool.Allocatable.All() {
			if amount > 0 {
				resources[name] = quantity(name, amount)
			}
		}
		line := fmt.Sprintf("- {name: %q, %s, resources: %s", name, size, output.Inline(resources))
		if len(pool.Labels) > 0 {
			line += ", labels: " + output.Inline(pool.Labels)
		}
		if len(pool.Taints) > 0 {
			line += ", taints: " + output.Inline(pool.Taints)
		}
		lines = append(lines, line+"}")
	}
	return lines
}

// ample is an amount that no replay, nor a what-if near it, runs out of.
func (r *replay) ample(name corev1.ResourceName) int64 {
	const headroom = 10
	// A round number shows that nobody measured it.
	amount := map[corev1.ResourceName]int64{corev1.ResourceCPU: 1000, corev1.ResourceMemory: 1 << 30}[name]
	for amount = max(amount, 1); amount < min(headroom*r.peak.Get(name), view.MaxAmount/headroom); {
		amount *= 10
	}
	return amount
}

// madeUpPools stand for nodes that nothing tells of: one for each flavor, so large that only the quota holds a job back.
func (r *replay) madeUpPools() (lines []string) {
	var resources []string
	for _, name := range r.resources() {
		size, sized := r.nodeSize[name]
		if !sized {
			size = quantity(name, r.ample(name))
		}
		resources = append(resources, fmt.Sprintf("%q: %s", name, size))
	}
	flavors := slices.Clip(r.flavors)
	if len(flavors) == 0 || len(r.params) > 0 &&
		!slices.ContainsFunc(flavors, func(labels map[string]string) bool { return len(labels) == 0 }) {
		flavors = append(flavors, nil)
	}
	for i, ofFlavor := range flavors {
		labels := maps.Collect(maps.All(r.templateLabels))
		maps.Copy(labels, ofFlavor)
		line := fmt.Sprintf("- {name: %s, count: 1, resources: {%s, pods: %d}", numbered("cluster", i), strings.Join(resources, ", "),
			view.MaxPods)
		if len(labels) > 0 {
			line += ", labels: " + output.Inline(labels)
		}
		lines = append(lines, line+"}")
	}
	r.assume("no source tells of the nodes: a large one stands for all, so no job waits for want of a node that fits")
	return lines
}

// placementOf keeps of a pod's wishes those that the scenario's nodes and classes can meet.
func (r *replay) placementOf(set past.PodSet, queued bool) past.Placement {
	if set.Placement == nil {
		// It did run somewhere.
		return past.Placement{Tolerations: []corev1.Toleration{{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule}}}
	}
	placement := *set.Placement
	if !r.priorityClasses[placement.PriorityClassName] {
		placement.PriorityClassName = ""
	}
	if r.nodesKnown {
		// A job's spec lacks the tolerations that admission gave its pods: for each extended resource, and from a flavor.
		for _, taint := range r.taints {
			if set.Requests.Get(corev1.ResourceName(taint.Key)) > 0 || queued && len(r.flavors) == 0 {
				toleration := corev1.Toleration{Key: taint.Key, Operator: corev1.TolerationOpExists, Effect: taint.Effect}
				placement.Tolerations = append(slices.Clip(placement.Tolerations), toleration)
			}
		}
		return placement
	}
	placement.Affinity, placement.NodeSelector = nil, maps.Clone(placement.NodeSelector)
	maps.DeleteFunc(placement.NodeSelector, func(key, value string) bool {
		return !slices.ContainsFunc(r.flavors, func(labels map[string]string) bool { return labels[key] == value })
	})
	if len(r.flavors) == 0 {
		placement.Tolerations = nil
	}
	return placement
}

// fitted spreads a job over the fewest pods that fit a node, where a table gave only its total and that fits none.
func (r *replay) fitted(set past.PodSet) past.PodSet {
	const mostPods = 1024
	if set.Placement != nil || set.Count != 1 || len(r.nodeSizes) == 0 {
		return set
	}
	for count := int64(1); count <= mostPods; count++ {
		var share view.Resources
		for name, amount := range set.Requests.All() {
			share.AddAmount(name, (amount+count-1)/count)
		}
		fits := slices.ContainsFunc(r.nodeSizes, func(node view.Resources) bool {
			raised := node.Clone()
			raise(&raised, share)
			return raised.Equal(node)
		})
		if fits {
			return past.PodSet{Count: int(count), Requests: share}
		}
	}
	return set
}
