package karpenter

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// tenancy is what each pass would read from a machine's pods. It holds until one of them changes.
type tenancy struct {
	// cost is computeRescheduleDisruptionCost. It is 1 for a node that counts as empty.
	cost float64
	// movable are in order.
	movable []turn
	// annotated means that some pod asks not to be disrupted, now or earlier.
	annotated bool
}

func (c *Controller) tenancyOf(m *machine) *tenancy {
	if m.tenancy != nil {
		return m.tenancy
	}
	t := &tenancy{cost: 1, movable: make([]turn, 0, len(m.node.Status.Pods))}
	for _, pod := range m.node.Status.Pods {
		t.annotated = t.annotated || protection(pod.Annotations) > 0
		if movable(pod) {
			t.cost, t.movable = t.cost+evictionCost(pod), append(t.movable, c.turnOf(pod))
		}
	}
	slices.SortFunc(t.movable, compareTurns)
	m.tenancy = t
	return t
}

func evictionCost(pod *view.Pod) float64 {
	deletionCost := 0.0
	if text, stated := pod.Annotations[corev1.PodDeletionCost]; stated {
		deletionCost, _ = strconv.ParseFloat(text, 64)
	}
	return min(max(1+deletionCost/(1<<27)+float64(pod.Priority())/(1<<25), 0), 10)
}

// unguarded reports whether there is no annotation and no disruption budget that could keep a pod on a machine.
func (c *Controller) unguarded(m *machine) bool { return c.budgets == 0 && !c.tenancyOf(m).annotated }

// reschedulableOn is in order, and must not be changed.
func (c *Controller) reschedulableOn(machines ...*machine) (turns []turn) {
	if len(machines) == 1 && c.unguarded(machines[0]) {
		return c.tenancyOf(machines[0]).movable
	}
	for _, m := range machines {
		for _, t := range c.tenancyOf(m).movable {
			if c.unguarded(m) || c.reschedulable(t.pod) {
				turns = append(turns, t)
			}
		}
	}
	slices.SortFunc(turns, compareTurns)
	return turns
}
