package kai

import (
	"math"

	"github.com/raysim/raysim/internal/view"
)

// The names by which pods and their owners turn to KAI.
const (
	Name       = "kai-scheduler"
	QueueLabel = "kai.scheduler/queue"

	groupAnnotation = "pod-group-name"
	subGroupLabel   = "kai.scheduler/subgroup-name"
	defaultQueue    = "default-queue"
	// defaultSubGroup is the only one of a group that names none.
	defaultSubGroup = "default"
)

// resource is one of the three that queues share out.
type resource int

const (
	cpu resource = iota
	memory
	gpu
	resourceCount
)

func (r resource) String() string { return [...]string{"cpu", "memory", "gpu"}[r] }

// quantities are in millicores, bytes and GPUs. What has no bound is infinite.
type quantities [resourceCount]float64

var unlimited = math.Inf(1)

func (q quantities) plus(other quantities, times float64) quantities {
	for r := range q {
		q[r] += times * other[r]
	}
	// Shares of a GPU must add up to the same in any order.
	q[gpu] = math.Round(q[gpu]*1000) / 1000
	return q
}

func (q quantities) within(bound quantities) bool {
	return q[cpu] <= bound[cpu] && q[memory] <= bound[memory] && q[gpu] <= bound[gpu]
}

// Queue is KAI's Queue.
type Queue struct {
	view.Meta
	Spec QueueSpec
}

// Kind implements view.Object. Volcano's kind has the plain name.
func (*Queue) Kind() view.Kind { return "KAIQueue" }

// QueueSpec sets a queue's part of its parent's share.
type QueueSpec struct {
	api                  *apiQueueSpec
	priority             int
	quota, limit, weight quantities
}

// PodGroup is KAI's PodGroup, which it calls a job together with its pods.
type PodGroup struct {
	view.Meta
	Spec PodGroupSpec
}

// Kind implements view.Object.
func (*PodGroup) Kind() view.Kind { return "KAIPodGroup" }

// MinMember implements view.Gang.
func (g *PodGroup) MinMember() int { return g.Spec.minMember }

// PodGroupSpec sizes a gang. With subgroups, only their minimums count.
type PodGroupSpec struct {
	minMember                int
	subGroups                []subGroup
	queue, priorityClassName string
	preemptibility           preemptibility
}

type subGroup struct {
	name      string
	minMember int
}

func (s *PodGroupSpec) podSets() []subGroup {
	if len(s.subGroups) == 0 {
		return []subGroup{{defaultSubGroup, s.minMember}}
	}
	return s.subGroups
}

type preemptibility string

const preemptible, nonPreemptible preemptibility = "preemptible", "non-preemptible"

// standing is a group's priority, and whether it may be evicted.
func (s *PodGroupSpec) standing(state *view.State) (priority int32, evictable bool) {
	const byDefault, nonPreemptibleFrom = 50, 100
	priority = byDefault
	if named := view.Get[*view.PriorityClass](state, view.Key{Name: s.priorityClassName}); named != nil {
		priority = named.Spec.Value
	} else if value, shipped := shippedClasses[s.priorityClassName]; shipped {
		priority = value
	} else {
		for class := range view.All[*view.PriorityClass](state) {
			if class.Spec.GlobalDefault {
				priority = class.Spec.Value
			}
		}
	}
	return priority, s.preemptibility == preemptible || s.preemptibility == "" && priority < nonPreemptibleFrom
}
