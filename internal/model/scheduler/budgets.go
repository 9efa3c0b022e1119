package scheduler

import (
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// budgets works out what each disruption budget allows, once for an attempt and only if it is asked.
type budgets struct {
	state   *view.State
	allowed map[*view.DisruptionBudget]int
}

// split parts the pods whose eviction, after that of those before them, would break a budget from the others.
func (b *budgets) split(pods []*placement.Pod) (guarded, others []*placement.Pod) {
	if view.Count[*view.DisruptionBudget](b.state) == 0 {
		return nil, pods
	}
	taken := map[*view.DisruptionBudget]int{}
	for _, p := range pods {
		breaks := false
		for budget := range view.All[*view.DisruptionBudget](b.state) {
			if guards(budget, p) {
				taken[budget]++
				breaks = breaks || taken[budget] > b.allowedBy(budget)
			}
		}
		if breaks {
			guarded = append(guarded, p)
		} else {
			others = append(others, p)
		}
	}
	return guarded, others
}

// guard reports whether any budget is about a pod.
func (b *budgets) guard(p *placement.Pod) bool {
	for budget := range view.All[*view.DisruptionBudget](b.state) {
		if guards(budget, p) {
			return true
		}
	}
	return false
}

func guards(budget *view.DisruptionBudget, p *placement.Pod) bool {
	return len(p.Labels) > 0 && !budget.Spec.Selector.Empty() && rules.Guards(budget, p.Pod)
}

func (b *budgets) allowedBy(budget *view.DisruptionBudget) int {
	if _, known := b.allowed[budget]; !known {
		if b.allowed == nil {
			b.allowed = map[*view.DisruptionBudget]int{}
		}
		b.allowed[budget] = rules.DisruptionsAllowed(b.state, budget)
	}
	return b.allowed[budget]
}
