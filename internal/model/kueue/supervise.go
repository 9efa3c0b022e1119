package kueue

import (
	"time"

	"k8s.io/utils/ptr"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// deadlines is what one admission's timeouts depend on.
type deadlines struct {
	// recovering means that the pods were ready, and have not been since lostAt.
	recovering bool
	lostAt     time.Duration
	// overran means that the maximum execution time ended it.
	overran bool
	// recheck, if above 0, is when its admission checks are next looked at.
	recheck time.Duration
}

// supervise sets a workload's timer for the next moment at which the workload controller has to act.
func (k *kueue) supervise(w *workload) {
	at, _ := k.nextDuty(w)
	if at == view.Never {
		if w.timer != nil {
			w.timer.Stop()
		}
		return
	}
	if w.timer == nil {
		w.timer = k.api.NewTimer("Kueue's workload controller", func() {
			if at, duty := k.nextDuty(w); at <= k.api.Now() {
				duty(k, w)
			} else {
				k.supervise(w)
			}
		})
	}
	w.timer.ResetAt(at)
}

func (k *kueue) nextDuty(w *workload) (time.Duration, func(*kueue, *workload)) {
	now, status := k.api.Now(), &w.Status
	switch {
	case w.Spec.Inactive && !status.Evicted:
		return now, func(k *kueue, w *workload) { k.deactivate(w, "", "") }
	case status.Admission == nil && status.RequeueAt != 0:
		return status.RequeueAt, (*kueue).endBackoff
	case w.job == nil && status.Evicted && status.Admission != nil:
		// Its controller is not modelled, and is taken to stop it at once.
		return now, (*kueue).unreserve
	case status.Admission != nil && status.Admission.Unchecked && !status.Evicted:
		return k.checkDuty(w)
	case !w.Admitted() || status.Evicted:
		return view.Never, nil
	case w.local != nil && w.local.Spec.Stop == HoldAndDrain:
		return now, func(k *kueue, w *workload) {
			k.evict(w, evicted{kueueapi.WorkloadEvictedByLocalQueueStopped, "The LocalQueue is stopped"})
		}
	case w.queue != nil && w.queue.spec.Stop == HoldAndDrain:
		return now, func(k *kueue, w *workload) {
			k.evict(w, evicted{kueueapi.WorkloadEvictedByClusterQueueStopped, "The ClusterQueue is stopped"})
		}
	}
	at, duty := k.readinessDeadline(w), (*kueue).timeOut
	if end := status.Admission.At + w.Spec.MaxExecution - status.Executed; w.Spec.MaxExecution > 0 && !k.api.Env.NoDeadlines && end < at {
		at, duty = end, (*kueue).overrun
	}
	if end := status.Admission.At + w.Spec.Runtime; w.Spec.Runtime > 0 && w.Spec.Runtime != view.Never && end < at {
		at, duty = end, (*kueue).finish
	}
	return at, duty
}

func (k *kueue) overrun(w *workload) {
	w.deadlines.overran = true
	k.deactivate(w, kueueapi.WorkloadMaximumExecutionTimeExceeded, "exceeding the maximum execution time")
}

func (k *kueue) readinessDeadline(w *workload) time.Duration {
	waits := k.config.WaitForPodsReady
	if waits == nil || w.Status.PodsReady || w.job == nil {
		return view.Never
	}
	if !w.deadlines.recovering {
		return w.Status.Admission.At + waits.Timeout
	}
	if timeout := ptr.Deref(waits.RecoveryTimeout, waits.Timeout); timeout > 0 {
		return w.deadlines.lostAt + timeout
	}
	return view.Never
}

func (k *kueue) setPodsReady(w *workload, ready bool) {
	w.Status.PodsReady = ready
	switch {
	case !ready:
		w.Status.Readiness = kueueapi.WorkloadWaitForRecovery
	case w.Status.Readiness == kueueapi.WorkloadWaitForRecovery:
		w.Status.Readiness = kueueapi.WorkloadRecovered
	default:
		w.Status.Readiness = kueueapi.WorkloadStarted
	}
	w.deadlines.recovering, w.deadlines.lostAt = !ready, k.api.Now()
	k.countUnready(w, w.holding && !ready)
	k.supervise(w)
	k.changed(w.Workload, kube.StatusChanged)
	k.unblock()
}

func (k *kueue) timeOut(w *workload) {
	strategy := k.config.WaitForPodsReady.RequeuingStrategy
	if limit := strategy.BackoffLimitCount; limit != nil && w.Status.Requeues >= *limit {
		k.deactivate(w, kueueapi.WorkloadRequeuingLimitExceeded, "exceeding the maximum number of re-queuing retries")
		return
	}
	const aYear = 365 * 24 * 3600
	backoff := kube.Backoff{First: time.Duration(min(strategy.BackoffBaseSeconds, aYear)) * time.Second, Most: aYear * time.Second}
	if most := strategy.BackoffMaxSeconds; most > 0 {
		backoff.Most = time.Duration(min(most, aYear)) * time.Second
	}
	w.Status.Requeues++
	w.Status.RequeueAt = k.api.Now() + backoff.Nth(w.Status.Requeues)
	k.evict(w, evicted{kueueapi.WorkloadEvictedByPodsReadyTimeout, "Exceeded the PodsReady timeout " + w.Key.String()})
}

func (k *kueue) endBackoff(w *workload) {
	k.withdraw(w)
	w.Status.RequeueAt = 0
	k.enter(w)
}

// deactivate frees the quota at once, without waiting for the job to stop. The cause is empty if a user did it.
func (k *kueue) deactivate(w *workload, cause, inWords string) {
	why := evicted{kueueapi.WorkloadDeactivated, "The workload is deactivated"}
	if cause != "" {
		why = evicted{why.reason + "DueTo" + cause, why.message + " due to " + inWords}
	}
	k.release(w)
	w.Spec.Inactive, w.Status.Requeues, w.Status.RequeueAt = true, 0, 0
	k.evict(w, why)
	k.unblock()
}
