package kueue

import (
	"cmp"
	"iter"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// The labels and annotations that Kueue reads on a job.
const (
	queueLabel             = "kueue.x-k8s.io/queue-name"
	workloadPriorityLabel  = "kueue.x-k8s.io/priority-class"
	maxExecutionLabel      = "kueue.x-k8s.io/max-exec-time-seconds"
	elasticAnnotation      = "kueue.x-k8s.io/elastic-job"
	minParallelismKey      = "kueue.x-k8s.io/job-min-parallelism"
	completionsFollowKey   = "kueue.x-k8s.io/job-completions-equal-parallelism"
	defaultLocalQueueName  = "default"
	headPodSet, mainPodSet = "head", "main"
	submitterPodSet        = "submitter"
)

// Workload is a job as Kueue sees it. Its owner is that job.
type Workload struct {
	view.Meta
	Spec   WorkloadSpec
	Status WorkloadStatus
}

// Kind implements view.Object.
func (*Workload) Kind() view.Kind { return "Workload" }

// WorkloadSpec is what a job asks of Kueue.
type WorkloadSpec struct {
	// Queue names a LocalQueue in the workload's namespace.
	Queue    string
	PodSets  []PodSet
	Priority int32
	// PriorityClass names a WorkloadPriorityClass or, with PodPriority, a PriorityClass.
	PriorityClass string
	PodPriority   bool
	// Inactive is `active: false`.
	Inactive bool
	// MaxExecution, if above 0, bounds the time that it is admitted in all.
	MaxExecution time.Duration
	// Runtime is how long a workload without a job runs once it is admitted. 0, like Never, is for ever.
	Runtime time.Duration
}

// PodSet is a number of like pods.
type PodSet struct {
	Name string
	// MinCount is below Count where partial admission is allowed.
	Count, MinCount int
	Topology        TopologyRequest
	QueuedPod
}

// QueuedPod is one pod of a pod set. Equal values count the same against quota.
type QueuedPod struct {
	// Spec is the job's own, without what admission adds.
	Spec *view.PodSpec
	// Submits and CleansRedis make a head count for a submitter sidecar, and for at least the Redis cleanup Job.
	Submits, CleansRedis bool
}

// WorkloadStatus is where a workload is in its life. Why it has no quota is its Waiting.
type WorkloadStatus struct {
	// Admission is set while quota is reserved, and stays once the workload has finished.
	Admission *Admission
	// Evicted holds from an eviction until quota is reserved again. Eviction is the latest one, and stays.
	Evicted  bool
	Eviction *view.Decision
	// Preempting lists the workloads whose quota this one is waiting for, having evicted them.
	Preempting []*Workload
	Finished   bool
	FinishedAt time.Duration
	// Superseded is the reason of that condition, for a slice whose job goes on under another.
	Superseded string
	PodsReady  bool
	// Readiness is the reason of that condition, or "" where Kueue does not wait for pods.
	Readiness string
	// Requeues counts the evictions for pods that were not ready; RequeueAt is when the latest back-off ends.
	Requeues  int
	RequeueAt time.Duration
	// Checks are those of the latest reservation, and Retries counts the evictions that they have asked for in a row.
	Checks  []CheckState
	Retries int
	// Preemptions is read from a cluster's schedulingStats.
	Preemptions int
	// Reclaimed counts the pods of a Job that have succeeded and will not be replaced.
	Reclaimed int
	// First is the admission that the first eviction ended, on a target that keeps a record.
	First *Admission
	// Executed is the time that it was admitted before its latest eviction.
	Executed time.Duration
	// Replaces is the admitted workload of an elastic job that this one is the scale-up of.
	Replaces *Workload
}

// Admission is the quota that a workload was given.
type Admission struct {
	ClusterQueue string
	At           time.Duration
	PodSets      []Assignment
	// Unchecked means that an admission check has yet to pass. Once all have, At is that moment, and Checking how long it took.
	Unchecked bool
	Checking  time.Duration
}

// Assignment is the quota of one pod set.
type Assignment struct {
	Name  string
	Count int
	Usage []FlavorAmount
	// Topology is set in a flavor that has one.
	Topology *TopologyAssignment
}

func (a Assignment) flavors() (names []string) {
	for _, used := range a.Usage {
		if !slices.Contains(names, used.Flavor) {
			names = append(names, used.Flavor)
		}
	}
	return names
}

func (a *Admission) flavors() (names []string) {
	for _, set := range a.PodSets {
		names = append(names, set.flavors()...)
	}
	return names
}

// FlavorAmount is an amount of one resource in one flavor.
type FlavorAmount struct {
	FlavorResource
	Value int64
}

// Flavor is the flavor that a resource was taken from, or "".
func (a Assignment) Flavor(name corev1.ResourceName) string {
	for _, used := range a.Usage {
		if used.Resource == name {
			return used.Flavor
		}
	}
	return ""
}

// Reserving reports whether the workload holds quota.
func (w *Workload) Reserving() bool {
	return w.Status.Admission != nil && !w.Status.Finished && !w.Spec.Inactive
}

// Admitted is the Admitted condition, which finishing leaves true.
func (w *Workload) Admitted() bool { return w.Status.Admission != nil && !w.Status.Admission.Unchecked }

// FirstAdmitted implements view.Ticket.
func (w *Workload) FirstAdmitted() time.Duration {
	if first := cmp.Or(w.Status.First, w.Status.Admission); first != nil && !first.Unchecked {
		return first.At
	}
	return view.Never
}

// Held lists the quota that a reserving workload holds, pod set by pod set.
func (w *Workload) Held() iter.Seq[FlavorAmount] {
	return func(yield func(FlavorAmount) bool) {
		for i, set := range w.Status.Admission.PodSets {
			// Pods that are reclaimed, or that an elastic job has scaled away, give their share back.
			needed := set.Count
			if i < len(w.Spec.PodSets) {
				needed = min(needed, max(0, w.Spec.PodSets[i].Count-w.Status.Reclaimed))
			}
			for _, used := range set.Usage {
				if needed < set.Count {
					used.Value = used.Value / int64(set.Count) * int64(needed)
				}
				if !yield(used) {
					return
				}
			}
		}
	}
}

// workloadOf returns the workload of a job, or nil. Of an elastic job's several it is the oldest that has not finished.
func workloadOf(job view.Object) *Workload {
	w, _ := view.TicketOf(job).(*Workload)
	return w
}

// queueOf returns the ClusterQueue that a workload holds quota in or waits in, or nil.
func queueOf(s *view.State, w *Workload) *ClusterQueue {
	if w.Status.Admission != nil {
		return view.Get[*ClusterQueue](s, view.Key{Name: w.Status.Admission.ClusterQueue})
	}
	if local := view.Get[*LocalQueue](s, view.Key{Namespace: w.Namespace, Name: w.Spec.Queue}); local != nil {
		return view.Get[*ClusterQueue](s, view.Key{Name: local.Spec.ClusterQueue})
	}
	return nil
}

// PodLabels implements view.Ticket.
func (w *Workload) PodLabels() labels.Set {
	if w.Status.Admission == nil {
		return nil
	}
	return labels.Set{"kueue.x-k8s.io/local-queue-name": w.Spec.Queue, "kueue.x-k8s.io/cluster-queue-name": w.Status.Admission.ClusterQueue}
}
