package karpenter

import (
	"cmp"
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// fleet is what all simulations of one moment begin from. Upstream copies the cluster's state for each.
type fleet struct {
	// nodes are those that are not going: first those that have booted, and then by name.
	nodes  []fleetNode
	booted int
	// settling means that some node is.
	settling bool
	// going are the pods that have to move in any case. Homeless has those and the ones that wait, in order.
	going, homeless []turn
	// runs divide the homeless into like pods. Rigid means that all of them are.
	runs  []run
	rigid bool
	// shunning are the pods with anti-affinity. Related means that there is one, or that a homeless pod has rules about others.
	shunning []resident
	related  bool
	// softTaints means that some NodePool has a PreferNoSchedule taint.
	softTaints bool
	// remaining is what each NodePool's limits leave.
	remaining map[*template][]view.Amount
	roomy     map[*view.PodSpec]*roomy
	rehearsal *rehearsal
}

type fleetNode struct {
	node *view.Node
	// machine is set for one of Karpenter's own. Settling means that its pods have changed within consolidateAfter.
	machine  *machine
	settling bool
}

// run is the part of a list of turns in which all pods have one spec.
type run struct {
	*roomy
	start, end int
}

// roomy has the nodes with room for a pod of one spec, among as many as have been looked at.
type roomy struct {
	spec     *view.PodSpec
	wishes   *wishes
	rigid    bool
	openings []opening
	looked   int
	progress progress
}

// opening is the place of a node. Suits means that its labels and taints let the pod in.
type opening struct {
	place int
	suits bool
}

func compareNames(a, b fleetNode) int { return cmp.Compare(a.node.Name, b.node.Name) }

// list keeps the nodes in the order of their names.
func (c *Controller) list(node *view.Node, change kube.Change) {
	if !change.Has(kube.Added | kube.Removed) {
		return
	}
	n := fleetNode{node: node, machine: c.byNode[node]}
	switch at, found := slices.BinarySearchFunc(c.nodes, n, compareNames); {
	case found && node.Gone:
		c.nodes = slices.Delete(c.nodes, at, at+1)
	case !found && !node.Gone:
		c.nodes = slices.Insert(c.nodes, at, n)
	}
}

func (c *Controller) newFleet() *fleet {
	f := &fleet{
		nodes: make([]fleetNode, 0, len(c.nodes)), shunning: c.shunningPods(), softTaints: softlyTainted(c.currentTemplates()),
		remaining: map[*template][]view.Amount{}, roomy: map[*view.PodSpec]*roomy{},
	}
	for _, n := range c.nodes {
		if m := n.machine; (m == nil || !m.going()) && !n.node.Deleting {
			n.settling = m != nil && m.settledAt() != view.Never && m.settledAt() > c.api.Now()
			f.nodes, f.settling = append(f.nodes, n), f.settling || n.settling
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
	slices.SortFunc(f.nodes[f.booted:], compareNames)
	f.homeless = append(c.provisioner.pendingPods(), f.going...)
	slices.SortFunc(f.homeless, compareTurns)
	f.related, f.rigid = len(f.shunning) > 0, true
	for r := range f.runsOf(f.homeless) {
		f.runs, f.related, f.rigid = append(f.runs, r), f.related || r.wishes.hasRules(), f.rigid && r.rigid
	}
	for _, t := range c.currentTemplates() {
		f.remaining[t] = c.remainingOf(t.pool, func(m *machine) bool { return !m.going() })
	}
	return f
}

func (f *fleet) runsOf(turns []turn) iter.Seq[run] {
	return func(yield func(run) bool) {
		for start, end := 0, 0; start < len(turns); start = end {
			for end < len(turns) && turns[end].spec == turns[start].spec {
				end++
			}
			if !yield(run{f.roomyFor(turns[start].spec), start, end}) {
				return
			}
		}
	}
}

func (c *Controller) shunningPods() (shunning []resident) {
	if c.shunning.Len() == 0 {
		return nil
	}
	for node := range view.All[*view.Node](&c.api.State) {
		for _, pod := range node.Status.Pods {
			if shuns(pod) {
				shunning = append(shunning, resident{pod, siteOf(node)})
			}
		}
	}
	return shunning
}

func softlyTainted(templates []*template) bool {
	return slices.ContainsFunc(templates, func(t *template) bool {
		return slices.ContainsFunc(t.taints, func(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule })
	})
}

func (f *fleet) roomyFor(spec *view.PodSpec) *roomy {
	r := f.roomy[spec]
	if r == nil {
		w := wishesOf(spec)
		r = &roomy{spec: spec, wishes: w, rigid: w.rigid(f.softTaints)}
		f.roomy[spec] = r
	}
	return r
}

// withRoom is the place of the nth node that has room for a pod's requests, or -1.
func (f *fleet) withRoom(r *roomy, nth int) int {
	for ; nth >= len(r.openings) && r.looked < len(f.nodes); r.looked++ {
		node := f.nodes[r.looked].node
		requests := node.Status.Requested.Clone()
		requests.AddTimes(r.spec.Requests, 1)
		if takes(node, requests, len(node.Status.Pods)) {
			r.openings = append(r.openings, opening{r.looked, r.wishes.suit(node)})
		}
	}
	if nth >= len(r.openings) {
		return -1
	}
	return r.openings[nth].place
}

// takes reports whether a node with so many pods has room for another, with which they request so much.
func takes(node *view.Node, requests view.Resources, pods int) bool {
	return pods < node.Spec.MaxPods && requests.Beyond(node.Spec.Allocatable) == ""
}
