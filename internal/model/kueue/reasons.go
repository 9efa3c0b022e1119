package kueue

import (
	"fmt"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codePreempted        = codes.New("preempted", diagnose.Blocks, "Kueue preempted a workload for another.")
	codePodsReadyTimeout = codes.New("pods-ready-timeout", diagnose.Blocks, "Kueue evicted a workload whose pods were not ready in time.")
	codeEvicted          = codes.New("evicted", diagnose.Blocks, "Kueue evicted a workload for another reason.")
	codeWorkloadInactive = codes.New("workload-inactive", diagnose.Blocks, "A Workload is deactivated.")
	codeAdmissionCheck   = codes.New("admission-check", diagnose.Blocks, "A workload has quota, and waits for its admission checks.")
	codeCheckFailed      = codes.New("admission-check-failed", diagnose.Blocks, "A workload was evicted, as its ProvisioningRequest failed.")
	codeNoRequest        = codes.New("no-provisioning-request", diagnose.Blocks, "The API server refuses the ProvisioningRequest of a workload.")
	codeNoDomain         = codes.New("no-topology-domain", diagnose.Blocks, "A workload has no domain of its topology with room for a pod set.")
	codeStranded         = codes.New("stranded-pod", diagnose.Preceded, "Kueue failed a pod that could not get onto its assigned node.")
	codeRequeueBackoff   = codes.New("requeue-backoff", diagnose.Blocks, "A workload waits to return to its queue.")
	codeQueueStopped     = codes.New("queue-stopped", diagnose.Blocks, "A queue has a stopPolicy.")
	codeStrictFifo       = codes.New("strict-fifo", diagnose.Blocks, "A workload waits behind the head of a StrictFIFO queue.")
	codeBlockAdmission   = codes.New("block-admission", diagnose.Blocks, "Kueue admits nothing until another workload's pods are ready.")
	codeAwaitingVictims  = codes.New("awaiting-victims", diagnose.Passes, "A workload waits for those that it preempted to stop.")
	codeWaitsForQuota    = codes.New("waits-for-quota", diagnose.Blocks, "A workload needs more quota than is left.")
	codeQuotaHeld        = codes.New("quota-held", diagnose.Blocks, "Other workloads hold the quota.")
	codeQuotaWithheld    = codes.New("quota-withheld", diagnose.Blocks,
		"Another queue of the cohort keeps the quota for its own first workload.")
	codeNotRetried          = codes.New("not-retried", diagnose.Blocks, "Quota was freed through a stopped LocalQueue, which wakes nobody.")
	codeWaitsAfterAdmission = codes.New("waits-after-admission", diagnose.Blocks, "Most of a queue's waiting came after admission.")

	// These are faults in the objects themselves, and lint has a rule of the same name for each.
	codeMissingLocalQueue    = codes.New("missing-local-queue", diagnose.Blocks, "A job's LocalQueue does not exist.")
	codeMissingClusterQueue  = codes.New("missing-cluster-queue", diagnose.Blocks, "A LocalQueue's ClusterQueue does not exist.")
	codeMissingFlavor        = codes.New("missing-flavor", diagnose.Blocks, "A ClusterQueue names a flavor that does not exist.")
	codeMissingCheck         = codes.New("missing-admission-check", diagnose.Blocks, "A ClusterQueue's admission check, or its config, does not exist.")
	codeMissingTopology      = codes.New("missing-topology", diagnose.Blocks, "A flavor names a Topology that does not exist.")
	codeMissingPriorityClass = codes.New("missing-priority-class", diagnose.Blocks, "A job names a priority class that does not exist.")
	codeNamespaceNotSelected = codes.New("namespace-not-selected", diagnose.Blocks, "A ClusterQueue does not select a job's namespace.")
	codeNoNamespaceSelector  = codes.New("no-namespace-selector", diagnose.Blocks, "A ClusterQueue selects no namespace.")
	codeCohortCycle          = codes.New("cohort-cycle", diagnose.Blocks, "Cohorts are each other's parents.")
	codeInvalidWorkload      = codes.New("invalid-workload", diagnose.Blocks, "A job has more pod sets than a Workload can hold.")
	codeInvalidRequests      = codes.New("invalid-requests", diagnose.Blocks, "A pod set's resources are not valid in its namespace.")
	codeUncoveredResource    = codes.New("uncovered-resource", diagnose.Blocks, "A pod set requests what its ClusterQueue has no quota for.")
	codeNoMatchingFlavor     = codes.New("no-matching-flavor", diagnose.Blocks, "No flavor suits a pod set.")
	codeNeverFitsQuota       = codes.New("never-fits-quota", diagnose.Blocks,
		"Kueue finds no flavors for a job even with nothing else admitted.")
)

// inadmissible is Kueue's word on a workload whose queue is missing or inactive.
type inadmissible string

func (r inadmissible) String() string { return string(r) }

// Tell is reached only once the queue is mended, as a fault is told with the object that has it.
func (inadmissible) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(diagnose.JobStarting, "Kueue has yet to try it again")
}

// awaitingPodsReady is on the workload at which blockAdmission holds the scheduler.
type awaitingPodsReady struct{}

func (awaitingPodsReady) String() string {
	return "waiting for all admitted workloads to be in PodsReady condition"
}

func (r awaitingPodsReady) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = r.String()
	w := diagnose.Once(q, newBooks).unready
	if w == nil {
		q.Add(codeBlockAdmission, "with blockAdmission, Kueue admits nothing until all admitted pods are ready")
		return
	}
	q.Add(codeBlockAdmission, "with blockAdmission, Kueue admits nothing until the pods of %s are ready", view.Describe(w.Owner))
	q.Offer(unblock)
	if !w.Status.Evicted {
		q.Within(w.Owner)
	}
}

// eviction is why a workload loses its quota.
type eviction interface {
	diagnose.Reason
	// condition is the reason of the Evicted condition.
	condition() string
}

// evictionOf is for a workload that has been evicted.
func evictionOf(w *Workload) eviction { return w.Status.Eviction.Reason.(eviction) }

// evicted is any eviction but a preemption.
type evicted struct{ reason, message string }

func (r evicted) condition() string { return r.reason }
func (r evicted) String() string    { return r.message }

func (r evicted) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = r.message
	if r.reason == kueueapi.WorkloadEvictedByPodsReadyTimeout {
		q.Add(codePodsReadyTimeout, "Kueue evicted it, as its pods were not ready in time")
		q.Offer(fix.AnyPool)
		q.Offer(longerForPods)
	} else {
		q.Add(codeEvicted.With(r.reason), "Kueue evicted it")
	}
}

// policy is the rule that allowed a preemption, and the reason of the Preempted condition.
type policy string

const (
	inQueue               policy = "InClusterQueue"
	reclamation           policy = "InCohortReclamation"
	reclaimWhileBorrowing policy = "InCohortReclaimWhileBorrowing"
	fairSharing           policy = "InCohortFairSharing"
)

func (p policy) words() string {
	switch p {
	case inQueue:
		return "prioritization in the ClusterQueue"
	case reclamation:
		return "reclamation within the cohort"
	case reclaimWhileBorrowing:
		return "reclamation within the cohort while borrowing"
	case fairSharing:
		return "Fair Sharing within the cohort"
	}
	return "UNKNOWN"
}

type preemption struct {
	// by is nil if a dump lacks it.
	by       *Workload
	policy   policy
	from, to *quotaNode
	// observed is the whole message, where a cluster gave it.
	observed string
}

func (*preemption) condition() string { return kueueapi.WorkloadEvictedByPreemption }

// String has names where Kueue has UIDs, since a reader can use them.
func (r *preemption) String() string { return r.message(func(m *view.Meta) string { return m.Name }) }

func (r *preemption) message(identify func(*view.Meta) string) string {
	if r.observed != "" {
		return r.observed
	}
	const format = "Preempted to accommodate a workload (UID: %s, JobUID: %s) due to %s; preemptor path: %s; preemptee path: %s"
	return fmt.Sprintf(format, identify(&r.by.Meta), identify(view.Root(r.by).Metadata()), r.policy.words(), r.from.Path(), r.to.Path())
}

func (r *preemption) Preemptor() view.Object {
	if r.by == nil {
		return nil
	}
	return r.by
}

func (r *preemption) Deed(victim view.Object) string {
	return fmt.Sprintf("it is admitted by evicting %s (priority %d against its own %d), through %s",
		view.Describe(view.Root(victim)), victim.(*Workload).Spec.Priority, r.by.Spec.Priority, r.policy.words())
}

func (r *preemption) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Quote = r.String()
	if r.by == nil {
		q.Add(codePreempted, "it was preempted, due to %s", r.policy.words())
	} else {
		q.Add(codePreempted, "%s preempted it, due to %s", prioritized(r.by), r.policy.words())
		q.Offer(r.spare)
	}
}

func describeJob(w *Workload) string { return view.Describe(view.Root(w)) }

func prioritized(w *Workload) string {
	return fmt.Sprintf("%s (priority %d)", describeJob(w), w.Spec.Priority)
}
