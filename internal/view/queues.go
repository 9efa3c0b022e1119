package view

import (
	"iter"
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// ResourceFlavor names a kind of node for Kueue.
type ResourceFlavor struct {
	Meta
	Spec FlavorSpec
}

// FlavorSpec says which pods may use a flavor, and what admission adds to them.
type FlavorSpec struct {
	NodeLabels  map[string]string
	NodeTaints  []corev1.Taint
	Tolerations []corev1.Toleration
}

// Kind implements Object.
func (*ResourceFlavor) Kind() Kind { return "ResourceFlavor" }

// WorkloadPriorityClass names a priority that only Kueue reads.
type WorkloadPriorityClass struct {
	Meta
	// Spec is the class's value.
	Spec int32
}

// Kind implements Object.
func (*WorkloadPriorityClass) Kind() Kind { return "WorkloadPriorityClass" }

// Unlimited is a borrowing or lending limit that is not set.
const Unlimited = math.MaxInt64

// Quota is that of one resource in one flavor, in the units of Resources.
type Quota struct {
	Resource                              corev1.ResourceName
	Nominal, BorrowingLimit, LendingLimit int64
}

// FlavorQuota has a Quota for each resource that its group covers, in that order.
type FlavorQuota struct {
	Flavor string
	Quotas []Quota
}

// ResourceGroup lists resources that a pod set must take from one flavor, and the flavors in the order they are tried.
type ResourceGroup struct {
	Covered []corev1.ResourceName
	Flavors []FlavorQuota
}

// FlavorResource is what Kueue counts quota by.
type FlavorResource struct {
	Flavor   string
	Resource corev1.ResourceName
}

// QuotaSpec is what ClusterQueues and Cohorts have in common.
type QuotaSpec struct {
	// Parent names a cohort, which exists whether or not a Cohort object does.
	Parent string
	Groups []ResourceGroup
	// Weight is that of fair sharing.
	Weight float64
}

// Cohort gives a cohort a parent, or quota of its own.
type Cohort struct {
	Meta
	Spec QuotaSpec
}

// Kind implements Object.
func (*Cohort) Kind() Kind { return "Cohort" }

// PreemptionPolicy says whom a workload may evict.
type PreemptionPolicy string

// The preemption policies.
const (
	PreemptNever                     PreemptionPolicy = "Never"
	PreemptAny                       PreemptionPolicy = "Any"
	PreemptLowerPriority             PreemptionPolicy = "LowerPriority"
	PreemptLowerOrNewerEqualPriority PreemptionPolicy = "LowerOrNewerEqualPriority"
)

// StopPolicy says whether a queue admits, and whether it keeps what it has admitted.
type StopPolicy string

// The stop policies.
const (
	NotStopped   StopPolicy = ""
	Hold         StopPolicy = "Hold"
	HoldAndDrain StopPolicy = "HoldAndDrain"
)

// ClusterQueue holds quota, and admits workloads to it.
type ClusterQueue struct {
	Meta
	Spec   ClusterQueueSpec
	Status QueueStatus
}

// ClusterQueueSpec has the CRD's defaults filled in.
type ClusterQueueSpec struct {
	QuotaSpec
	// Namespaces is nil where namespaceSelector is absent, which selects none.
	Namespaces labels.Selector
	StrictFIFO bool
	Stop       StopPolicy

	WithinQueue, ReclaimWithinCohort, BorrowWithinCohort PreemptionPolicy
	// PreemptionChosen means that withinClusterQueue was written, rather than left to its default.
	PreemptionChosen bool
	// MaxPriorityThreshold bounds the victims of BorrowWithinCohort; unset, it is the highest priority.
	MaxPriorityThreshold int32

	// BorrowTriesNext and PreemptTriesNext are whenCanBorrow and whenCanPreempt being TryNextFlavor.
	BorrowTriesNext, PreemptTriesNext bool
	// PreferPreemption is the preference PreemptionOverBorrowing.
	PreferPreemption bool
}

// Kind implements Object.
func (*ClusterQueue) Kind() Kind { return "ClusterQueue" }

// QueueStatus counts the workloads of a ClusterQueue or a LocalQueue.
type QueueStatus struct {
	Pending, Admitted int
	// Waits is nil on a target that keeps no record of jobs that are gone.
	Waits *Waits
}

// LocalQueue is a namespace's door to a ClusterQueue.
type LocalQueue struct {
	Meta
	Spec   LocalQueueSpec
	Status QueueStatus
}

// LocalQueueSpec points at a ClusterQueue.
type LocalQueueSpec struct {
	ClusterQueue string
	Stop         StopPolicy
}

// Kind implements Object.
func (*LocalQueue) Kind() Kind { return "LocalQueue" }

// Queue is a ClusterQueue or a LocalQueue.
type Queue interface {
	Object
	Counts() *QueueStatus
}

// Counts implements Queue.
func (q *ClusterQueue) Counts() *QueueStatus { return &q.Status }

// Counts implements Queue.
func (q *LocalQueue) Counts() *QueueStatus { return &q.Status }

// NamedQueue finds a ClusterQueue by name, or else a LocalQueue. It returns nil if there is neither.
func (s *State) NamedQueue(name string) Queue {
	if queue := Get[*ClusterQueue](s, Key{Name: name}); queue != nil {
		return queue
	}
	if local := Named[*LocalQueue](s, name); local != nil {
		return local
	}
	return nil
}

// WorkloadsIn lists a queue's workloads, finished ones too, oldest first.
func (s *State) WorkloadsIn(queue Queue) iter.Seq[*Workload] {
	return func(yield func(*Workload) bool) {
		for w := range All[*Workload](s) {
			in := Queue(s.QueueOf(w)) == queue || queue.Metadata().Key == Key{Namespace: w.Namespace, Name: w.Spec.Queue}
			if in && !yield(w) {
				return
			}
		}
	}
}

// WaitsIn returns the waits of a queue's jobs: all there have been if the target keeps a record, and otherwise those of the jobs that it shows.
func (s *State) WaitsIn(queue Queue) *Waits {
	if kept := queue.Counts().Waits; kept != nil {
		return kept
	}
	var waits Waits
	for w := range s.WorkloadsIn(queue) {
		job := Root(w)
		since := job.Metadata().Created
		waits.Begin(since)
		if began := Began(job); began != Never {
			waits.End(since, min(began, s.Now))
		}
	}
	return &waits
}
