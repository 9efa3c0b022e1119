package kueue

import (
	"cmp"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

func (k *kueue) admit(w *workload, admission *Admission) {
	k.withdraw(w)
	admission.At = k.api.Now()
	status := &w.Status
	status.Admission, w.Waiting, status.Preempting, status.Evicted, status.PodsReady = admission, nil, nil, false, false
	w.refused, w.deadlines = false, deadlines{}
	if len(k.queue(admission.ClusterQueue).spec.checks) > 0 {
		k.beginChecks(w, admission)
	}
	k.enter(w)
	if admission.Unchecked {
		k.api.Event(w.subject(), "QuotaReserved", "in ClusterQueue %s", admission.ClusterQueue)
		k.changed(w.Workload, kube.StatusChanged)
	} else {
		k.announceAdmission(w)
	}
}

func (k *kueue) announceAdmission(w *workload) {
	status, admission := &w.Status, w.Status.Admission
	w.Waiting = nil
	if k.api.Recording() {
		k.api.Event(w.subject(), "Admitted", "by ClusterQueue %s", admission.ClusterQueue)
	}
	if k.api.Emitting() {
		k.api.Emit(w.Workload, "Admitted", "Admitted by ClusterQueue %s", admission.ClusterQueue)
	}
	k.changed(w.Workload, kube.StatusChanged)
	if old := tracked(status.Replaces); old != nil {
		k.supersede(old)
	}
	status.Replaces = nil
	if w.job != nil {
		w.job.wake()
	}
}

// evict marks a workload. It keeps its quota until its job has stopped.
func (k *kueue) evict(w *workload, why eviction) {
	from := w.queue
	k.withdraw(w)
	w.Status.Evicted, w.Status.Eviction = true, k.api.Decide(why)
	k.endChecks(w)
	k.enter(w)
	preempted, isPreemption := why.(*preemption)
	if job, ok := w.Owner.(view.Batch); ok && isPreemption {
		job.Progress().Preemptions++
	}
	if isPreemption {
		k.api.Emit(w.Workload, "Preempted", "%s", why)
		from.object.Status.Preemptions++
		if local := w.localStatus(); local != nil {
			local.Preemptions++
		}
	}
	if !isPreemption {
		k.api.Event(w.subject(), "Evicted", "%s", why)
	} else if k.api.Recording() {
		k.api.Event(w.subject(), "Preempted", "by %s, due to %s", view.Describe(view.Root(preempted.by)), preempted.policy.words())
	}
	k.changed(w.Workload, kube.StatusChanged)
	if w.job != nil {
		w.job.wake()
	}
}

// unreserve takes the quota from an evicted workload whose job has stopped, and puts it back in line.
func (k *kueue) unreserve(w *workload) {
	k.release(w)
	if w.Admitted() {
		w.Status.Executed += k.api.Now() - w.Status.Admission.At
		w.Status.First = cmp.Or(w.Status.First, w.Status.Admission)
	}
	w.Status.Admission, w.Status.PodsReady = nil, false
	w.Waiting = w.Status.Eviction
	if w.deadlines.overran {
		w.Status.Executed = 0
	}
	k.enter(w)
	k.changed(w.Workload, kube.StatusChanged)
	k.unblock()
}

func (k *kueue) finish(w *workload) {
	w.Status.Finished, w.Status.FinishedAt = true, k.api.Now()
	k.forget(w)
	k.endChecks(w)
	k.changed(w.Workload, kube.StatusChanged)
}
