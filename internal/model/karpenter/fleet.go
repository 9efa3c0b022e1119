package karpenter

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// fleet is what all simulations of one moment begin from. Upstream copies the cluster's state for each.
type fleet struct {
	// nodes are those that are not going: first those that have booted, and then by name.
	nodes  []fleetNode
	booted int
	// going are the pods that have to move in any case. Homeless has those and the ones that wait, in the order of their turns.
	going, homeless []*view.Pod
	// shunning are the pods with anti-affinity. Related means that there is one, or that a homeless pod has rules about others.
	shunning []resident
	related  bool
	// remaining is what each NodePool's limits leave.
	remaining map[*template][]view.Amount
	roomy     map[*view.PodSpec]*roomy
}

type fleetNode struct {
	node *view.Node
	// machine is set for one of Karpenter's own. Settling means that its pods have changed within consolidateAfter.
	machine  *machine
	settling bool
}

// roomy has the places of the nodes with room for a pod, among as many as have been looked at.
type roomy struct {
	places []int
	looked int
}

func (c *Controller) newFleet() *fleet {
	f := &fleet{remaining: map[*template][]view.Amount{}, roomy: map[*view.PodSpec]*roomy{}}
	for node := range view.All[*view.Node](&c.api.State) {
		if m := c.byNode[node]; (m == nil || !m.going()) && !node.Deleting {
			f.nodes = append(f.nodes, fleetNode{node, m, m != nil && c.settledAt(m) != view.Never && c.settledAt(m) > c.api.Now()})
		}
		for _, pod := range node.Status.Pods {
			if shuns(pod) {
				f.shunning = append(f.shunning, resident{pod, siteOf(node)})
			}
		}
	}
	f.booted = len(f.nodes)
	for _, m := range c.machines {
		if m.going() {
			f.going = append(f.going, c.reschedulableOn(m)...)
		} else if !m.registered() {
			f.nodes = append(f.nodes, fleetNode{node: m.node, machine: m})
		}
	}
	for _, nodes := range [...][]fleetNode{f.nodes[:f.booted], f.nodes[f.booted:]} {
		slices.SortFunc(nodes, func(a, b fleetNode) int { return cmp.Compare(a.node.Name, b.node.Name) })
	}
	f.homeless = append(c.provisioner.pendingPods(), f.going...)
	slices.SortFunc(f.homeless, c.comparePods)
	f.related = len(f.shunning) > 0 || slices.ContainsFunc(f.homeless, hasRules)
	for _, t := range c.currentTemplates() {
		f.remaining[t] = c.remainingOf(t.pool, func(m *machine) bool { return !m.going() })
	}
	return f
}

func (c *Controller) reschedulableOn(m *machine) []*view.Pod {
	return slices.DeleteFunc(slices.Clone(m.node.Status.Pods), func(pod *view.Pod) bool { return !c.reschedulable(pod) })
}

// withRoom is the place of the nth node that has room for a pod's requests, or -1.
func (f *fleet) withRoom(pod *view.PodSpec, nth int) int {
	if nth >= len(f.nodes) {
		return -1
	}
	r := f.roomy[pod]
	if r == nil {
		r = &roomy{}
		f.roomy[pod] = r
	}
	for ; nth >= len(r.places) && r.looked < len(f.nodes); r.looked++ {
		node := f.nodes[r.looked].node
		requests := node.Status.Requested.Clone()
		requests.AddTimes(pod.Requests, 1)
		if takes(node, requests, len(node.Status.Pods)) {
			r.places = append(r.places, r.looked)
		}
	}
	if nth >= len(r.places) {
		return -1
	}
	return r.places[nth]
}

// roomFor is at most how many of some like pods can be moved from a machine to the other nodes.
func (f *fleet) roomFor(pod *view.PodSpec, count int, from *machine) (room int) {
	for nth := 0; room < count; nth++ {
		place := f.withRoom(pod, nth)
		if place < 0 || place >= f.booted {
			break
		}
		n := f.nodes[place]
		requests := n.node.Status.Requested.Clone()
		for more := 0; n.machine != from && room < count; more, room = more+1, room+1 {
			requests.AddTimes(pod.Requests, 1)
			if !takes(n.node, requests, len(n.node.Status.Pods)+more) {
				break
			}
		}
	}
	return room
}

// takes reports whether a node with so many pods has room for another, with which they request so much.
func takes(node *view.Node, requests view.Resources, pods int) bool {
	return pods < node.Spec.MaxPods && lacking(requests, node.Spec.Allocatable) == ""
}

// simulate finds places for the pods that wait, and for those of the nodes that are going or are to go.
func (c *Controller) simulate(f *fleet, leaving []*machine, consolidating bool) *solver {
	s := &solver{
		catalog: c.catalog, state: &c.api.State, stream: &c.stream, templates: c.currentTemplates(), fleet: f, consolidating: consolidating,
		remaining: map[*template][]view.Amount{}, moving: map[*view.Pod]bool{}, leaving: map[*machine]bool{},
		hosts: map[int]*host{}, spent: map[*view.PodSpec]int{},
	}
	pods := slices.Clone(f.homeless)
	for _, pod := range f.going {
		s.moving[pod] = true
	}
	for _, t := range s.templates {
		s.remaining[t] = slices.Clone(f.remaining[t])
	}
	for _, m := range leaving {
		s.leave(m)
		for _, pod := range c.reschedulableOn(m) {
			at, _ := slices.BinarySearchFunc(pods, pod, c.comparePods)
			pods, s.moving[pod] = slices.Insert(pods, at, pod), false
		}
	}
	s.solve(pods)
	return s
}

func (s *solver) leave(m *machine) {
	s.leaving[m] = true
	for _, t := range s.templates {
		for i, left := range s.remaining[t] {
			if m.pool == t.pool.Name {
				s.remaining[t][i].Value += m.capacity(left.Name)
			}
		}
	}
}
