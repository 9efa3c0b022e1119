package karpenter

import (
	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// allowance is how many more nodes of each NodePool its budgets let go.
type allowance struct {
	left map[*NodePool]int
	// constrained means that some candidate was passed over.
	constrained bool
}

// allowance is BuildDisruptionBudgetMapping.
func (d *disruption) allowance(why motive) *allowance {
	nodes, a := map[*NodePool]int{}, &allowance{left: map[*NodePool]int{}}
	for _, m := range d.machines {
		if !m.registered() {
			continue
		}
		nodes[m.nodePool]++
		if m.going() || !m.node.Status.Ready {
			a.left[m.nodePool]--
		}
	}
	now := convert.Timestamp(d.api.Now() + d.calendar).Time
	for pool := range view.All[*NodePool](&d.api.State) {
		a.left[pool] += pool.Spec.allowedDisruptions(now, nodes[pool], why)
		for _, b := range pool.Spec.budgets {
			if b.schedule != nil {
				d.assumeCalendar()
				d.dueAt(d.api.Now() + b.schedule.Next(now.Add(-b.duration)).Add(b.duration).Sub(now))
			}
		}
	}
	return a
}

func (a *allowance) allows(m *machine) bool {
	a.constrained = a.constrained || a.left[m.nodePool] <= 0
	return a.left[m.nodePool] > 0
}

// take keeps the candidates that the budgets allow, in order.
func (a *allowance) take(candidates []*machine) (taken []*machine) {
	for _, m := range candidates {
		allowed := a.allows(m)
		if allowed {
			a.left[m.nodePool]--
			taken = append(taken, m)
		}
	}
	return taken
}
