package scheduler

import (
	"k8s.io/utils/ptr"
	schedulingv1alpha1 "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

var podGroupKind = convert.Define(convert.Kind[*schedulingv1alpha1.PodGroup, *view.PodGroup]{
	APIVersion: "scheduling.x-k8s.io/v1alpha1", Name: "PodGroup", Resource: "podgroups", Compile: compilePodGroup, Export: exportPodGroup,
	Shown: "spec",
})

func compilePodGroup(g *schedulingv1alpha1.PodGroup, r *convert.Review) *view.PodGroup {
	r.AtLeast(convert.SpecPath.Child("minMember"), g.Spec.MinMember, 1)
	spec := view.PodGroupSpec{MinMember: int(g.Spec.MinMember), TimeoutSeconds: int(ptr.Deref(g.Spec.ScheduleTimeoutSeconds, 0))}
	if len(g.Spec.MinResources) > 0 {
		r.CheckSizes(g.Spec.MinResources, convert.SpecPath.Child("minResources"))
		spec.MinResources = new(view.NewResources(g.Spec.MinResources))
	}
	return &view.PodGroup{Spec: spec}
}

func exportPodGroup(g *view.PodGroup, _ *view.State) *schedulingv1alpha1.PodGroup {
	spec := schedulingv1alpha1.PodGroupSpec{MinMember: int32(g.Spec.MinMember)}
	if g.Spec.MinResources != nil {
		spec.MinResources = g.Spec.MinResources.List()
	}
	if g.Spec.TimeoutSeconds > 0 {
		spec.ScheduleTimeoutSeconds = new(int32(g.Spec.TimeoutSeconds))
	}
	return &schedulingv1alpha1.PodGroup{Spec: spec}
}
