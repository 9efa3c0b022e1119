package clusterautoscaler

import (
	"slices"

	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/view"
)

// demand is like pods that wait for room, oldest first. Some may have stopped waiting.
type demand struct {
	shape *placement.Shape
	pods  []*placement.Pod
	count int
	// decision is on each of the pods, and its reason is prospects.
	decision  *view.Decision
	prospects prospects
}

func (a *autoscaler) tidyBacklog() {
	a.backlog = slices.DeleteFunc(a.backlog, func(d *demand) bool {
		served := func(p *placement.Pod) bool { return a.waiting[p.Pod] != d }
		for len(d.pods) > 0 && served(d.pods[0]) {
			d.pods = d.pods[1:]
		}
		if len(d.pods) > 2*d.count {
			d.pods = slices.DeleteFunc(d.pods, served)
		}
		if d.count == 0 {
			delete(a.byShape, d.shape)
		}
		return d.count == 0
	})
}

// consider notes the pools in which a new node would take a pod. Whether they may grow is for the scan to see.
func (a *autoscaler) consider(d *demand, p *placement.Pod) {
	d.prospects = prospects{helping: d.prospects.helping[:0], unseen: len(a.unseen)}
	for _, g := range a.groups {
		if a.helps(g, p) {
			d.prospects.helping = append(d.prospects.helping, &g.Pool.Pool)
		}
	}
}

func (a *autoscaler) helps(g *group, p *placement.Pod) bool {
	if suits := cloud.Suits(&g.Pool.Pool, p.Spec); !suits || !a.cache.Ask(p).Relational() {
		return suits
	}
	node := a.cache.AddNode(g.NewNode("new"))
	defer a.cache.RemoveNode(node)
	return a.cache.Ask(p).Check(node).Fits()
}

// needy reports whether a pod of the backlog still needs room. One that is nominated has some coming.
func (a *autoscaler) needy(p *placement.Pod) bool {
	return a.waiting[p.Pod] != nil && p.Status.NominatedNode == ""
}

// placeBacklog puts pods on the nodes that are there or on their way, and returns, by shape, those that are left.
func (a *autoscaler) placeBacklog() (left [][]*placement.Pod) {
	slices.SortStableFunc(a.backlog, func(x, y *demand) int { return int(y.pods[0].Priority()) - int(x.pods[0].Priority()) })
	for _, d := range a.backlog {
		homeless := func(p *placement.Pod) bool { return a.needy(p) && !a.placeAnywhere(p) }
		i := slices.IndexFunc(d.pods, homeless)
		d.prospects.hasRoom = i < 0
		if i >= 0 {
			left = append(left, d.pods[i:])
		}
	}
	return left
}

func (a *autoscaler) placeAnywhere(p *placement.Pod) bool {
	query := a.cache.Ask(p)
	found, visited := query.Search(a.nextNode, 1)
	if found > 0 {
		a.nextNode = (a.nextNode + visited) % len(a.cache.Nodes())
		a.suppose(p, query.First())
	}
	return found > 0
}
