package starter

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/view"
)

// podSet is a number of like pods.
type podSet struct {
	view.Template
	count int
}

func podsOf(owner view.PodOwner, more int) (sets []podSet) {
	const roomToGrow = 4
	cluster, _ := view.ClusterSpecOf(owner)
	for _, set := range owner.PodSets() {
		if set.Role == view.Workers && cluster.Autoscaling {
			set.Count = max(set.Count, min(set.Group.MaxReplicas, max(roomToGrow, set.Group.MinReplicas+more))*set.Group.Hosts)
		}
		sets = append(sets, podSet{set.Template, set.Count})
	}
	if _, upgrades := owner.(*view.RayService); upgrades {
		return slices.Concat(sets, sets) // An upgrade runs two clusters.
	}
	return sets
}

// Pool is a number of like nodes.
type Pool struct {
	Name   string
	Count  int
	Labels map[string]string
	size   view.Resources
}

// Resources are each node's, as a scenario writes them.
func (p *Pool) Resources() map[string]string {
	resources := map[string]string{}
	for name, value := range p.size.All() {
		resources[string(name)] = view.Quantity(name, value).String()
	}
	return resources
}

// poolsFor gives every pod a node of its own that it fits, in each flavor that a queue may send it to.
func poolsFor(pods []podSet, flavors []map[string]string) []*Pool {
	const mostNodes = 1000
	if len(flavors) == 0 {
		flavors = []map[string]string{nil}
	}
	var pools []*Pool
	for _, set := range pods {
		if set.Spec == nil {
			continue
		}
		size := nodeFor(set.Spec)
		for _, component := range all.Components {
			if component.Devices != nil {
				component.Devices(set.Template, &size)
			}
		}
		for _, flavor := range flavors {
			labels := map[string]string{}
			maps.Copy(labels, flavor)
			maps.Copy(labels, wantedLabels(set.Spec))
			i := slices.IndexFunc(pools, func(p *Pool) bool { return maps.Equal(p.Labels, labels) && p.size.Equal(size) })
			if i < 0 {
				i, pools = len(pools), append(pools, &Pool{Labels: labels, size: size})
			}
			pools[i].Count = min(pools[i].Count+max(set.count, 1), mostNodes)
		}
	}
	numbers := map[string]int{}
	for _, p := range pools {
		p.Name = "cpu"
		if len(p.size.Others) > 1 {
			p.Name = "accelerator"
		}
		numbers[p.Name]++
		if numbers[p.Name] > 1 {
			p.Name = fmt.Sprint(p.Name, numbers[p.Name])
		}
	}
	return pools
}

// nodeFor doubles a modest node until the pod fits with room for sidecars, since real nodes come in such sizes.
func nodeFor(pod *view.PodSpec) view.Resources {
	const gi = 1 << 30
	node := view.Resources{CPU: 8000, Memory: 32 * gi}
	node.AddAmount(corev1.ResourceEphemeralStorage, 128*gi)
	for _, amounts := range []view.Resources{pod.Requests, pod.Limits} {
		for name, value := range amounts.All() {
			spare := map[corev1.ResourceName]int64{corev1.ResourceCPU: 1000, corev1.ResourceMemory: gi}[name]
			if node.Get(name) == 0 {
				node.AddAmount(name, value)
			}
			for node.Get(name) > 0 && node.Get(name) < min(value+spare, view.MaxAmount/2) {
				node.AddAmount(name, node.Get(name))
			}
		}
	}
	return node
}

// wantedLabels satisfies a pod's node selector, and the first term of its required affinity.
func wantedLabels(pod *view.PodSpec) map[string]string {
	labels := map[string]string{}
	if a := pod.Affinity; a != nil && a.NodeAffinity != nil && a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		terms := a.NodeAffinity.RequiredDuringSchedulingIgnoredDuringExecution.NodeSelectorTerms
		for _, term := range terms[:min(len(terms), 1)] {
			for _, wanted := range term.MatchExpressions {
				if wanted.Operator == corev1.NodeSelectorOpIn && len(wanted.Values) > 0 {
					labels[wanted.Key] = wanted.Values[0]
				} else if wanted.Operator == corev1.NodeSelectorOpExists {
					labels[wanted.Key] = "true"
				}
			}
		}
	}
	maps.Copy(labels, pod.NodeSelector)
	return labels
}
