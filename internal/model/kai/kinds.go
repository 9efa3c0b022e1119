package kai

import (
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func kinds() []*convert.Mapping {
	return []*convert.Mapping{
		convert.Define(convert.Kind[*apiQueue, *Queue]{
			APIVersion: queueVersion, Name: "Queue", Resource: "queues", ClusterScoped: true, Scheduler: Name, Shown: "spec",
			Compile: func(q *apiQueue, _ *convert.Review) *Queue { return &Queue{Spec: newQueueSpec(&q.Spec)} },
			Export:  func(q *Queue, _ *view.State) *apiQueue { return &apiQueue{Spec: *q.Spec.api} },
		}),
		convert.Define(convert.Kind[*apiPodGroup, *PodGroup]{
			APIVersion: groupVersion, Name: "PodGroup", Resource: "podgroups", Scheduler: Name, Compile: compileGroup, Export: exportGroup,
			Shown: "spec.minMember spec.queue spec.priorityClassName spec.preemptibility spec.subGroups",
		}),
	}
}

// writtenUnits are those in which a Queue has each resource.
var writtenUnits = quantities{cpu: 1, memory: 1e6, gpu: 1}

func newQueueSpec(q *apiQueueSpec) QueueSpec {
	const defaultPriority = 100
	s := QueueSpec{api: q, priority: ptr.Deref(q.Priority, defaultPriority)}
	for r, bounds := range [...]apiResource{cpu: q.Resources.CPU, memory: q.Resources.Memory, gpu: q.Resources.GPU} {
		amount := func(value float64) float64 {
			if value < 0 {
				return unlimited
			}
			return value * writtenUnits[r]
		}
		s.quota[r], s.limit[r], s.weight[r] = amount(bounds.Quota), amount(bounds.Limit), max(bounds.OverQuotaWeight, 0)
	}
	return s
}

func compileGroup(g *apiPodGroup, r *convert.Review) *PodGroup {
	s := PodGroupSpec{
		minMember: r.NotNegative(convert.SpecPath.Child("minMember"), int(ptr.Deref(g.Spec.MinMember, 1))),
		queue:     g.Spec.Queue, priorityClassName: g.Spec.PriorityClassName, preemptibility: g.Spec.Preemptibility,
	}
	if s.preemptibility != "" {
		r.Refuse(rules.OneOf(convert.SpecPath.Child("preemptibility"), s.preemptibility, preemptible, nonPreemptible)...)
	}
	names := sets.New[string]()
	for i, sub := range g.Spec.SubGroups {
		path := convert.SpecPath.Child("subGroups").Index(i)
		r.Once(names, path.Child("name"), sub.Name)
		s.subGroups = append(s.subGroups, subGroup{sub.Name, r.NotNegative(path.Child("minMember"), int(sub.MinMember))})
	}
	return &PodGroup{Spec: s}
}

func exportGroup(g *PodGroup, _ *view.State) *apiPodGroup {
	exported := &apiPodGroup{Spec: apiPodGroupSpec{
		MinMember: new(int32(g.Spec.minMember)), Queue: g.Spec.queue, PriorityClassName: g.Spec.priorityClassName,
		Preemptibility: g.Spec.preemptibility,
	}}
	for _, sub := range g.Spec.subGroups {
		exported.Spec.SubGroups = append(exported.Spec.SubGroups, apiSubGroup{Name: sub.name, MinMember: int32(sub.minMember)})
	}
	return exported
}
