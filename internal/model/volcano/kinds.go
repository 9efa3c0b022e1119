package volcano

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	volcanoapi "volcano.sh/apis/pkg/apis/scheduling/v1beta1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

const groupVersion = "scheduling.volcano.sh/v1beta1"

func kinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*volcanoapi.Queue, *Queue]{
			APIVersion: groupVersion, Name: "Queue", Resource: "queues", ClusterScoped: true,
			Compile: compileQueue, Export: exportQueue, Shown: "spec.weight spec.capability",
		}),
		convert.Define(convert.Kind[*volcanoapi.PodGroup, *PodGroup]{
			APIVersion: groupVersion, Name: "PodGroup", Resource: "podgroups", Scheduler: Name,
			Compile: compileGroup, Restore: restoreGroup, Export: exportGroup, Shown: "spec.minMember spec.minResources spec.queue status.phase",
		}),
	}
}

func compileQueue(q *volcanoapi.Queue, r *convert.Review) *Queue {
	if q.Spec.Weight < 0 {
		r.Refuse(field.Invalid(convert.SpecPath.Child("weight"), q.Spec.Weight, "queue weight must be a positive integer"))
	}
	capability := convert.SpecPath.Child("capability")
	r.CheckSizes(q.Spec.Capability, capability)
	r.CheckSizes(q.Spec.Guarantee.Resource, convert.SpecPath.Child("guarantee", "resource"))
	_, boundsPods := q.Spec.Capability[corev1.ResourcePods]
	r.NotModelled(boundsPods, capability.Key("pods"), "the number of pods is not bounded")
	r.NotModelled(q.Spec.Parent != "" && q.Spec.Parent != "root", convert.SpecPath.Child("parent"), "queues form no tree")
	r.NotModelled(q.Spec.DequeueStrategy == volcanoapi.DequeueStrategyFIFO, convert.SpecPath.Child("dequeueStrategy"),
		"a job that does not fit is passed over")
	return &Queue{Spec: QueueSpec{
		Weight: max(int(q.Spec.Weight), 1), Priority: int(q.Spec.Priority),
		Capability: view.NewResources(q.Spec.Capability), Guarantee: view.NewResources(q.Spec.Guarantee.Resource),
		Closed: q.Status.State != "" && q.Status.State != volcanoapi.QueueStateOpen,
	}}
}

func exportQueue(q *Queue, _ *view.State) *volcanoapi.Queue {
	exported := &volcanoapi.Queue{Status: volcanoapi.QueueStatus{State: volcanoapi.QueueStateOpen}}
	exported.Spec = volcanoapi.QueueSpec{
		Weight: int32(q.Spec.Weight), Priority: int32(q.Spec.Priority),
		Capability: q.Spec.Capability.List(), Guarantee: volcanoapi.Guarantee{Resource: q.Spec.Guarantee.List()},
	}
	for _, other := range q.Spec.Capability.Others {
		// List leaves out a zero, which here forbids the resource.
		exported.Spec.Capability[other.Name] = *view.Quantity(other.Name, other.Value)
	}
	if q.Spec.Closed {
		exported.Status.State = volcanoapi.QueueStateClosed
	}
	return exported
}

func compileGroup(g *volcanoapi.PodGroup, r *convert.Review) *PodGroup {
	spec := PodGroupSpec{
		MinMember: r.NotNegative(convert.SpecPath.Child("minMember"), int(g.Spec.MinMember)),
		Queue:     g.Spec.Queue, PriorityClassName: g.Spec.PriorityClassName,
	}
	if list := g.Spec.MinResources; list != nil {
		r.CheckSizes(*list, convert.SpecPath.Child("minResources"))
		spec.MinResources = new(view.NewResources(*list))
	}
	for i, policy := range g.Spec.SubGroupPolicy {
		path := convert.SpecPath.Child("subGroupPolicy").Index(i)
		r.NotModelled(len(policy.MatchLabelKeys) > 1, path.Child("matchLabelKeys"), "only the first key tells subgroups apart")
		spec.SubGroups = append(spec.SubGroups, SubGroups{
			Name: policy.Name, Key: cmp.Or(policy.MatchLabelKeys...), Selector: r.Selector(policy.LabelSelector, path.Child("labelSelector")),
			Size: r.NotNegative(path.Child("subGroupSize"), int(ptr.Deref(policy.SubGroupSize, 1))),
			Min:  r.NotNegative(path.Child("minSubGroups"), int(ptr.Deref(policy.MinSubGroups, 0))),
		})
	}
	return &PodGroup{Spec: spec, Status: PodGroupStatus{Phase: Pending}}
}

func restoreGroup(g *volcanoapi.PodGroup, into *PodGroup, r *convert.Restorer) {
	into.Status.Phase = cmp.Or(Phase(g.Status.Phase), Pending)
	// Volcano leaves the condition in place after the gang has started.
	if into.Status.Phase == Running || into.Status.Phase == Completed {
		return
	}
	for _, condition := range g.Status.Conditions {
		if condition.Type == volcanoapi.PodGroupUnschedulableType && condition.Status == corev1.ConditionTrue {
			into.Waiting = r.Observed(observeGroup(into, condition.Message), &condition.LastTransitionTime)
		}
	}
}

func exportGroup(g *PodGroup, _ *view.State) *volcanoapi.PodGroup {
	exported := &volcanoapi.PodGroup{
		Spec: volcanoapi.PodGroupSpec{
			MinMember: int32(g.Spec.MinMember), Queue: g.Spec.QueueName(), PriorityClassName: g.Spec.PriorityClassName,
		},
		Status: volcanoapi.PodGroupStatus{Phase: volcanoapi.PodGroupPhase(g.Status.Phase)},
	}
	if g.Spec.MinResources != nil {
		exported.Spec.MinResources = new(g.Spec.MinResources.List())
	}
	for _, sub := range g.Spec.SubGroups {
		exported.Spec.SubGroupPolicy = append(exported.Spec.SubGroupPolicy, volcanoapi.SubGroupPolicySpec{
			Name: sub.Name, LabelSelector: convert.ExportSelector(sub.Selector), SubGroupSize: new(int32(sub.Size)),
			MinSubGroups: new(int32(sub.Min)), MatchLabelKeys: strings.Fields(sub.Key),
		})
	}
	if message := g.Waiting.Message(); message != "" {
		exported.Status.Conditions = []volcanoapi.PodGroupCondition{{
			Type: volcanoapi.PodGroupUnschedulableType, Status: corev1.ConditionTrue, Reason: volcanoapi.NotEnoughResourcesReason, Message: message,
		}}
	}
	return exported
}
