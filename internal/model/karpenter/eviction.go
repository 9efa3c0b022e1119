package karpenter

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// protection is how long after its start a pod with these annotations may not be disrupted.
func protection(annotations map[string]string) time.Duration {
	if annotations[doNotDisrupt] == "true" {
		return view.Never
	}
	duration, _ := time.ParseDuration(cmp.Or(annotations[doNotDisrupt], "0"))
	return max(duration, 0)
}

// protected is IsDoNotDisruptActive, for a pod that has a node.
func protected(pod *view.Pod, now time.Duration) bool {
	lasts := protection(pod.Annotations)
	return lasts > 0 && now < later(pod.Status.ScheduledAt, lasts)
}

// evictable is IsEvictable.
func evictable(pod *view.Pod, now time.Duration) bool {
	return pod.Active() && !rules.Tolerated(pod.Spec.Tolerations, disruptedTaint) && !protected(pod, now)
}

// movable is IsReschedulable. A dump's DaemonSet has no object here, and its pods show by their label.
func movable(pod *view.Pod) bool { return pod.Active() && pod.Labels["pod-template-generation"] == "" }

// guardsOf lists the disruption budgets that an eviction would have to get past.
func guardsOf(state *view.State, pod *view.Pod) (budgets []*view.DisruptionBudget) {
	for budget := range view.In[*view.DisruptionBudget](state, pod.Namespace) {
		if evictable(pod, state.Now) && rules.Guards(budget, pod) {
			budgets = append(budgets, budget)
		}
	}
	return budgets
}

// reschedulable is IsCurrentlyReschedulable, for a pod that is movable: no room is kept for a pod that cannot be evicted at all.
func (c *Controller) reschedulable(pod *view.Pod) bool {
	guards := guardsOf(c.state(), pod)
	blocksAll := slices.ContainsFunc(guards, func(b *view.DisruptionBudget) bool {
		most, least := b.Spec.MaxUnavailable, b.Spec.MinAvailable
		return most != nil && (most.String() == "0" || most.String() == "0%") || least != nil && least.String() == "100%"
	})
	return !protected(pod, c.api.Now()) && len(guards) < 2 && !blocksAll
}

func (c *Controller) state() *view.State {
	c.api.State.Now = c.api.Now()
	return &c.api.State
}

// blockerOf is ValidatePodsDisruptable: a pod that keeps its node, with the budget that guards it if that is why.
func blockerOf(state *view.State, node *view.Node) (*view.Pod, *view.DisruptionBudget) {
	for _, pod := range node.Status.Pods {
		if pod.Active() && protected(pod, state.Now) {
			return pod, nil
		}
	}
	for _, pod := range node.Status.Pods {
		if guards := guardsOf(state, pod); len(guards) > 1 || len(guards) == 1 && rules.DisruptionsAllowed(state, guards[0]) == 0 {
			return pod, guards[0]
		}
	}
	return nil, nil
}
