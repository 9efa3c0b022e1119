package gangscheduling

import (
	"strings"

	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{Name: "podgroup-priority", Severity: metrics.Error, Summary: "A pod whose priority is not its Kubernetes PodGroup's."},
}

// Asked reports whether KubeRay makes a group for an object's clusters. Unlike other schedulers, this one goes by the label's value.
func Asked(owner view.Object) bool {
	return strings.EqualFold(owner.Metadata().Labels[view.RayGangLabel], "true")
}

func check(s *lint.Subject) {
	_, ofRay := s.Object.(view.RayOwner)
	byKubeRay := ofRay && s.Env.KubeRay.BatchScheduler == Name && Asked(s.Object)
	for _, pods := range s.PodSources() {
		group := view.Get[*PodGroup](s.State, groupKeyOf(s.Object.Metadata().Namespace, pods.Spec))
		if byKubeRay && pods.Role != view.Submitter {
			group = &PodGroup{}
		}
		if group == nil || s.Stored() {
			continue
		}
		own, _, ownKnown := rules.PodPriority(s.State, pods.Spec.PriorityClassName)
		due, _, dueKnown := rules.PodPriority(s.State, group.Spec.priorityClassName)
		if pods.Spec.PriorityClassName != group.Spec.priorityClassName && (own != due || !ownKnown || !dueKnown) {
			s.Report("podgroup-priority", pods.Path()+".priorityClassName", priorityAdvice,
				"its pods and their PodGroup differ in priority, so kube-scheduler places none of the gang")
			return
		}
	}
}
