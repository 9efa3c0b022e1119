package clusterautoscaler

import (
	"slices"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Each scan supposes anew that the pods of hundreds of nodes move. As long as no pod minds which others are near it, those moves are
// only sums, and the cache stays as it is.

// mindsOthers reports whether the pods on a node have a say in a pod's going there, other than by their requests.
func mindsOthers(spec *view.PodSpec) bool {
	type key struct{}
	return view.Derive(spec, key{}, func() bool {
		related := spec.Affinity != nil && (spec.Affinity.PodAffinity != nil || spec.Affinity.PodAntiAffinity != nil)
		return related || len(spec.TopologySpreadConstraints) > 0 || len(rules.HostPorts(spec)) > 0
	})
}

// rehouse is SimulateNodeRemoval. It supposes that a node's pods move to nodes that stay, and reports whether they all can.
// Budgets is nil if the cluster has none.
func (a *autoscaler) rehouse(s *standing, budgets rules.Allowance) bool {
	a.movers = append(append(a.movers[:0], s.tenants...), s.guests...)
	defer clear(a.movers)
	if slices.ContainsFunc(a.movers, a.keepsItsNode) {
		return false
	}
	kept := len(a.moves)
	if a.minding.Len() > 0 {
		for _, p := range slices.Clone(s.Pods()) {
			a.suppose(p, nil)
		}
	}
	for i, t := range a.movers {
		moved := (budgets == nil || budgets.Spend(&a.api.State, t.pod.Pod) == nil) && a.move(t, s)
		if moved {
			continue
		}
		for _, t := range slices.Backward(a.movers[:i]) {
			last := len(t.hint.guests) - 1
			t.hint.guests = slices.Delete(t.hint.guests, last, last+1)
			t.hint.taken.AddTimes(t.requests, -1)
		}
		a.undo(kept)
		return false
	}
	return true
}

// move is TrySchedulePods: the node that the pod had in the last scan, or else the next that takes it.
func (a *autoscaler) move(t *tenant, from *standing) bool {
	to := t.hint
	if to == nil || to.Node == nil || !a.mayTake(to, t, from) || !a.stillSuits(to, t) {
		to = a.search(t, from)
	}
	if to == nil {
		return false
	}
	t.hint, t.suited, to.guests = to, to.revision, append(to.guests, t)
	to.taken.AddTimes(t.requests, 1)
	if a.minding.Len() > 0 {
		a.suppose(t.pod, to.Node)
	}
	return true
}

func (a *autoscaler) search(t *tenant, from *standing) *standing {
	for range a.roll {
		a.nextNode %= len(a.roll)
		to := a.roll[a.nextNode]
		a.nextNode++
		if a.mayTake(to, t, from) && a.cache.Ask(t.pod).Check(to.Node).Fits() {
			return to
		}
	}
	return nil
}

// stillSuits runs the filters again, unless neither the node nor the pod has changed since they passed.
func (a *autoscaler) stillSuits(to *standing, t *tenant) bool {
	return a.minding.Len() == 0 && t.suited == to.revision || a.cache.Ask(t.pod).Check(to.Node).Fits()
}

// mayTake reports whether a node stays, and has room for a pod beside its guests.
func (a *autoscaler) mayTake(to *standing, t *tenant, from *standing) bool {
	if to == from || to.unneededIn == a.round {
		return false
	}
	fits := func(asked, free, taken int64) bool { return asked == 0 || asked <= free-taken }
	return fits(t.requests.CPU, to.free.CPU, to.taken.CPU) && fits(t.requests.Memory, to.free.Memory, to.taken.Memory) &&
		len(to.guests) < to.slots && !slices.ContainsFunc(t.requests.Others, func(other view.Amount) bool {
		return !fits(other.Value, to.free.Get(other.Name), to.taken.Get(other.Name))
	})
}
