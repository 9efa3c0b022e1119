package convert

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"
	volcano "volcano.sh/apis/pkg/apis/scheduling/v1beta1"

	"github.com/raysim/raysim/internal/view"
)

func volcanoKinds() []*Mapping {
	const apiVersion = "scheduling.volcano.sh/v1beta1"
	return []*Mapping{
		define(kind[*volcano.Queue, *view.VolcanoQueue]{
			apiVersion: apiVersion, name: "Queue", resource: "queues", clusterScoped: true,
			compile: compileVolcanoQueue, export: exportVolcanoQueue,
		}),
		define(kind[*volcano.PodGroup, *view.VolcanoPodGroup]{
			apiVersion: apiVersion, name: "PodGroup", resource: "podgroups",
			compile: compileVolcanoGroup, restore: restoreVolcanoGroup, export: exportVolcanoGroup,
		}),
	}
}

func compileVolcanoQueue(q *volcano.Queue, r *Review) *view.VolcanoQueue {
	if q.Spec.Weight < 0 {
		r.refuse(field.Invalid(specPath.Child("weight"), q.Spec.Weight, "queue weight must be a positive integer"))
	}
	capability := specPath.Child("capability")
	r.checkSizes(q.Spec.Capability, capability)
	r.checkSizes(q.Spec.Guarantee.Resource, specPath.Child("guarantee", "resource"))
	_, boundsPods := q.Spec.Capability[corev1.ResourcePods]
	r.unmodelled(boundsPods, capability.Key("pods"), "the number of pods is not bounded")
	r.unmodelled(len(q.Spec.Deserved) > 0, specPath.Child("deserved"), "queues share by weight, as under the proportion plugin")
	r.unmodelled(q.Spec.Parent != "" && q.Spec.Parent != "root", specPath.Child("parent"), "queues form no tree")
	r.unmodelled(q.Spec.Affinity != nil, specPath.Child("affinity"), "the queue may use every node")
	r.unmodelled(q.Spec.DequeueStrategy == volcano.DequeueStrategyFIFO, specPath.Child("dequeueStrategy"), "a job that does not fit is passed over")
	return &view.VolcanoQueue{Spec: view.VolcanoQueueSpec{
		Weight: max(int(q.Spec.Weight), 1), Priority: int(q.Spec.Priority),
		Capability: view.NewResources(q.Spec.Capability), Guarantee: view.NewResources(q.Spec.Guarantee.Resource),
		Closed: q.Status.State != "" && q.Status.State != volcano.QueueStateOpen,
	}}
}

func exportVolcanoQueue(q *view.VolcanoQueue, _ *view.State) *volcano.Queue {
	exported := &volcano.Queue{Status: volcano.QueueStatus{State: volcano.QueueStateOpen}}
	exported.Spec = volcano.QueueSpec{
		Weight: int32(q.Spec.Weight), Priority: int32(q.Spec.Priority),
		Capability: q.Spec.Capability.List(), Guarantee: volcano.Guarantee{Resource: q.Spec.Guarantee.List()},
	}
	for _, other := range q.Spec.Capability.Others {
		// List leaves out a zero, which here forbids the resource.
		exported.Spec.Capability[other.Name] = *view.Quantity(other.Name, other.Value)
	}
	if q.Spec.Closed {
		exported.Status.State = volcano.QueueStateClosed
	}
	return exported
}

func compileVolcanoGroup(g *volcano.PodGroup, r *Review) *view.VolcanoPodGroup {
	spec := view.VolcanoPodGroupSpec{
		MinMember: r.notNegative(specPath.Child("minMember"), int(g.Spec.MinMember)),
		Queue:     g.Spec.Queue, PriorityClassName: g.Spec.PriorityClassName,
	}
	if list := g.Spec.MinResources; list != nil {
		r.checkSizes(*list, specPath.Child("minResources"))
		spec.MinResources = new(view.NewResources(*list))
	}
	const noTopology = "pods go to any node"
	for i, policy := range g.Spec.SubGroupPolicy {
		path := specPath.Child("subGroupPolicy").Index(i)
		r.unmodelled(policy.NetworkTopology != nil, path.Child("networkTopology"), noTopology)
		spec.SubGroups = append(spec.SubGroups, view.VolcanoSubGroups{
			Name: policy.Name, Selector: r.selector(policy.LabelSelector, path.Child("labelSelector")),
			Size: r.notNegative(path.Child("subGroupSize"), int(ptr.Deref(policy.SubGroupSize, 1))),
			Min:  r.notNegative(path.Child("minSubGroups"), int(ptr.Deref(policy.MinSubGroups, 0))),
		})
	}
	r.unmodelled(g.Spec.NetworkTopology != nil, specPath.Child("networkTopology"), noTopology)
	r.unmodelled(len(g.Spec.MinTaskMember) > 0, specPath.Child("minTaskMember"), "any minMember pods make the gang")
	return &view.VolcanoPodGroup{Spec: spec, Status: view.VolcanoPodGroupStatus{Phase: view.VolcanoPending}}
}

func restoreVolcanoGroup(g *volcano.PodGroup, into *view.VolcanoPodGroup, _ *restorer) {
	into.Status.Phase = cmp.Or(view.VolcanoPhase(g.Status.Phase), view.VolcanoPending)
	// Volcano leaves the condition in place after the gang has started.
	if into.Status.Phase == view.VolcanoRunning || into.Status.Phase == view.VolcanoCompleted {
		return
	}
	for _, condition := range g.Status.Conditions {
		if condition.Type == volcano.PodGroupUnschedulableType && condition.Status == corev1.ConditionTrue {
			into.Status.Unschedulable = view.Text(condition.Message)
		}
	}
}

func exportVolcanoGroup(g *view.VolcanoPodGroup, _ *view.State) *volcano.PodGroup {
	exported := &volcano.PodGroup{
		Spec:   volcano.PodGroupSpec{MinMember: int32(g.Spec.MinMember), Queue: g.Spec.QueueName(), PriorityClassName: g.Spec.PriorityClassName},
		Status: volcano.PodGroupStatus{Phase: volcano.PodGroupPhase(g.Status.Phase)},
	}
	if g.Spec.MinResources != nil {
		exported.Spec.MinResources = new(g.Spec.MinResources.List())
	}
	for _, sub := range g.Spec.SubGroups {
		exported.Spec.SubGroupPolicy = append(exported.Spec.SubGroupPolicy, volcano.SubGroupPolicySpec{
			Name: sub.Name, LabelSelector: exportSelector(sub.Selector), SubGroupSize: new(int32(sub.Size)), MinSubGroups: new(int32(sub.Min)),
		})
	}
	if message := g.Status.Unschedulable; message != nil {
		exported.Status.Conditions = []volcano.PodGroupCondition{{
			Type: volcano.PodGroupUnschedulableType, Status: corev1.ConditionTrue, Reason: volcano.NotEnoughResourcesReason, Message: message.String(),
		}}
	}
	return exported
}
