package kuberay

import (
	"iter"
	"slices"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// namesakes are the deleted clusters whose pods have not all gone. The operator finds pods by their cluster's name, so it takes
// those for the pods of the next cluster that has it.
type namesakes map[view.Key]*view.RayCluster

func (c *clusterController) watchNamesakes() {
	note := func(old *view.RayCluster) {
		if c.namesakes[old.Key] == old {
			delete(c.namesakes, old.Key)
		}
		for range old.Pods() {
			c.namesakes[old.Key] = old
			break
		}
	}
	kube.Watch(c.api, func(cluster *view.RayCluster, change kube.Change) {
		if change.Has(kube.Removed) {
			note(cluster)
		}
	})
	kube.Watch(c.api, func(pod *view.Pod, _ kube.Change) {
		old, ok := pod.Owner.(*view.RayCluster)
		if !ok || !old.Gone {
			return
		}
		note(old)
		if next := view.Get[*view.RayCluster](&c.api.State, old.Key); next != nil {
			c.queue.Add(next)
		}
	})
}

// podsNamed lists the pods that have a cluster's name in their label.
func (c *clusterController) podsNamed(cluster *view.RayCluster) iter.Seq[*view.Pod] {
	old := c.namesakes[cluster.Key]
	if old == nil {
		return cluster.Pods()
	}
	return slices.Values(slices.AppendSeq(slices.Collect(old.Pods()), cluster.Pods()))
}

// censusNamed is that of podsNamed.
func (c *clusterController) censusNamed(cluster *view.RayCluster) *census {
	if c.namesakes[cluster.Key] != nil || cluster.Gone {
		return censusOf(c.podsNamed(cluster))
	}
	return &c.memoryOf(cluster).census
}
