package rules

import (
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/raysim/raysim/internal/view"
)

// Guards reports whether a disruption budget covers a pod.
func Guards(budget *view.DisruptionBudget, pod *view.Pod) bool {
	return pod.Namespace == budget.Namespace && budget.Spec.Selector.Matches(labels.Set(pod.Labels))
}

// DisruptionsAllowed is how many of a budget's ready pods may be evicted now.
func DisruptionsAllowed(state *view.State, budget *view.DisruptionBudget) int {
	healthy, scale, scalable := 0, 0, true
	counted := map[view.Object]bool{}
	for pod := range view.All[*view.Pod](state) {
		if !Guards(budget, pod) {
			continue
		}
		if pod.Status.Ready && !pod.Deleting {
			healthy++
		}
		if pod.Owner == nil {
			continue
		}
		controller, replicas := scaleOf(pod.Owner)
		if controller == nil {
			scalable = false
		} else if !counted[controller] {
			counted[controller] = true
			scale += replicas
		}
	}
	least, most := budget.Spec.MinAvailable, budget.Spec.MaxUnavailable
	switch {
	case least != nil && least.Type == intstr.Int:
		return max(0, healthy-least.IntValue())
	case !scalable || scale == 0:
		// The other forms need a total, which only an owner with a scale subresource gives. A RayCluster has none.
		return 0
	case least != nil:
		return max(0, healthy-Scaled(*least, scale, true))
	case most != nil:
		return max(0, healthy-max(0, scale-Scaled(*most, scale, true)))
	}
	return 0
}

func scaleOf(owner view.Object) (view.Object, int) {
	set, ok := owner.(*view.ReplicaSet)
	if !ok {
		return nil, 0
	}
	if deployment, ok := set.Owner.(*view.Deployment); ok {
		return deployment, deployment.Spec.Replicas
	}
	return set, set.Spec.Replicas
}

// Scaled resolves a count or a percentage of total, which validation has accepted.
func Scaled(amount intstr.IntOrString, total int, roundUp bool) int {
	n, _ := intstr.GetScaledValueFromIntOrPercent(&amount, total, roundUp)
	return n
}

// Allowance holds what remains of each disruption budget that evictions have drawn on.
type Allowance map[*view.DisruptionBudget]int

// Spend counts a pod's eviction, or returns the budget that forbids it.
func (a Allowance) Spend(state *view.State, pod *view.Pod) *view.DisruptionBudget {
	if pod.Status.Phase == view.PodPending {
		return nil
	}
	var guard *view.DisruptionBudget
	for budget := range view.In[*view.DisruptionBudget](state, pod.Namespace) {
		if !Guards(budget, pod) {
			continue
		}
		if guard != nil {
			// The eviction API refuses a pod that two budgets cover.
			return budget
		}
		guard = budget
	}
	if guard == nil {
		return nil
	}
	if _, known := a[guard]; !known {
		a[guard] = DisruptionsAllowed(state, guard)
	}
	if a[guard] == 0 {
		return guard
	}
	if pod.Status.Ready {
		a[guard]--
	}
	return nil
}
