package kueue

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// ResourceFlavor names a kind of node for Kueue.
type ResourceFlavor struct {
	view.Meta
	Spec FlavorSpec
}

// FlavorSpec says which pods may use a flavor, and what admission adds to them.
type FlavorSpec struct {
	NodeLabels  map[string]string
	NodeTaints  []corev1.Taint
	Tolerations []corev1.Toleration
	// Topology names one, for topology-aware scheduling.
	Topology string
}

// Kind implements view.Object.
func (*ResourceFlavor) Kind() view.Kind { return "ResourceFlavor" }

// WorkloadPriorityClass names a priority that only Kueue reads.
type WorkloadPriorityClass struct {
	view.Meta
	// Spec is the class's value.
	Spec int32
}

// Kind implements view.Object.
func (*WorkloadPriorityClass) Kind() view.Kind { return "WorkloadPriorityClass" }

// unlimited is a borrowing or lending limit that is not set.
const unlimited = math.MaxInt64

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
	view.Meta
	Spec QuotaSpec
}

// Kind implements view.Object.
func (*Cohort) Kind() view.Kind { return "Cohort" }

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
	view.Meta
	Spec   ClusterQueueSpec
	Status view.QueueStatus

	// line is the model's own queue. A real cluster shows none.
	line *queue
	lag  statusLag
	// wasActive is what a dump says.
	wasActive bool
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

	checks []checkRule
}

// Kind implements view.Object.
func (*ClusterQueue) Kind() view.Kind { return "ClusterQueue" }

// LocalQueue is a namespace's door to a ClusterQueue.
type LocalQueue struct {
	view.Meta
	Spec   LocalQueueSpec
	Status view.QueueStatus
}

// LocalQueueSpec points at a ClusterQueue.
type LocalQueueSpec struct {
	ClusterQueue string
	Stop         StopPolicy
}

// Kind implements view.Object.
func (*LocalQueue) Kind() view.Kind { return "LocalQueue" }

// Counts implements view.Queue.
func (q *ClusterQueue) Counts() *view.QueueStatus { return &q.Status }

// Counts implements view.Queue.
func (q *LocalQueue) Counts() *view.QueueStatus { return &q.Status }
