package nodelifecycle

import (
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// offerBudgets loosens each disruption budget that keeps a pod on a node which is being drained.
func offerBudgets(q *diagnose.Inquiry) {
	for pod := range view.All[*view.Pod](q.State) {
		if node := pod.Status.Node; node == nil || !node.Spec.Unschedulable || !pod.Active() {
			continue
		}
		budget := rules.Allowance{}.Spend(q.State, pod)
		if budget != nil {
			q.Offer(fix.On(budget, fix.AllowOne))
			q.Offer(fix.On(pod, fix.MorePods))
		}
	}
}
