package kueue

import (
	"slices"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// workload is a Workload that has not finished, with its place in a queue.
type workload struct {
	*Workload
	job *job
	// uid settles ties at random, as a real UID does.
	uid uint64
	// priority and queuedSecond are the object's as of when it took its place.
	priority     int32
	queuedSecond int64

	// queue and local are where it is counted, if anywhere.
	queue *queue
	local *LocalQueue

	// While it waits, it has a class, and is in its queue's line unless it is shut out.
	class                               *class
	sticky, refused, wasParked, shutOut bool

	// While it is holding, it is among its queue's holders by rank.
	holding  bool
	held     amounts
	rank     order
	footings []footing
	// lifted means that a search supposes it gone, and swapping that a node of its is about to be replaced.
	lifted, swapping bool
	// doomed means that it is a victim in this cycle.
	doomed bool
	// unready means that it is counted in kueue.unready.
	unready bool

	deadlines deadlines
	timer     *engine.Timer
}

// tracked is nil for a Workload that has finished, or for none.
func tracked(obj *Workload) *workload {
	if obj == nil {
		return nil
	}
	return view.NoteOf[workload](obj)
}

// subject is what the timeline names in the workload's stead.
func (w *workload) subject() view.Object { return view.Root(w.Workload) }

func (k *kueue) workloadChanged(obj *Workload, change kube.Change) {
	w := tracked(obj)
	switch {
	case change.Has(kube.Added) && !obj.Status.Finished:
		k.track(obj)
	case w == nil || k.writing:
	case change.Has(kube.Removed):
		k.forget(w)
	case change.Has(kube.SpecChanged):
		k.reenter(w)
	}
}

func (k *kueue) track(obj *Workload) {
	if n := len(obj.Spec.PodSets); n == 0 || n > maxPodSets {
		return
	}
	stream := k.api.Stream("Workload", obj.Name).For(obj.Namespace)
	w := &workload{Workload: obj, uid: stream.Uint64()}
	view.SetNote(obj, w)
	w.job = managed(obj.Owner)
	if w.job != nil {
		w.job.adopt(w)
	}
	k.enter(w)
}

// forget lets go of a workload that has finished or is gone.
func (k *kueue) forget(w *workload) {
	k.release(w)
	view.SetNote[workload](w.Workload, nil)
	if w.timer != nil {
		w.timer.Stop()
	}
	if w.job != nil {
		w.job.lose(w)
	}
	k.unblock()
}

// reenter sorts a workload in again after a change to it.
func (k *kueue) reenter(w *workload) {
	k.release(w)
	k.enter(w)
	k.unblock()
}

// release withdraws a workload, and lets those that wait in its tree have another try.
func (k *kueue) release(w *workload) {
	// Kueue finds the tree through the LocalQueue, which it drops when that is stopped.
	if w.queue != nil && w.local != nil && w.local.Spec.Stop == NotStopped {
		w.queue.tree.requeueSoon()
	}
	k.withdraw(w)
}

// withdraw undoes enter.
func (k *kueue) withdraw(w *workload) {
	k.countUnready(w, false)
	q := w.queue
	if q == nil {
		return
	}
	k.count(w, -1)
	if w.holding {
		q.holders.remove(q.holders.find(&w.rank))
		w.held.charge(q.node, -1)
		q.tree.version++
		// That raises the queue's AllocatableResourceGeneration, so the next search begins at the first flavor.
		q.attempt.resumed = q.attempt.resumed[:0]
		if q.object.Deleting {
			k.finalized.NoLaterThan(k.api.Now())
		}
	} else if w.class != nil {
		q.remove(w)
	}
	if q.sticky == w {
		q.sticky = nil
	}
	if q.attempt.workload == w {
		q.attempt.resumed = q.attempt.resumed[:0]
	}
	w.queue, w.holding, w.sticky = nil, false, false
	k.settle(w)
	q.tree.stir()
}

// stir runs a cycle if any queue of the tree has a head, which may stand differently now.
func (t *tree) stir() {
	if !t.cycle.IsSet() && slices.ContainsFunc(t.queues, func(q *queue) bool { return q.ready > 0 }) {
		t.wake()
	}
}

func (k *kueue) count(w *workload, sign int) {
	w.queue.object.lag.dropped = 0
	for _, status := range []*view.QueueStatus{&w.queue.object.Status, w.localStatus()} {
		switch {
		case status == nil:
		case !w.holding:
			status.Pending += sign
		case w.Admitted():
			status.Admitted += sign
		}
	}
}

func (w *workload) localStatus() *view.QueueStatus {
	if w.local == nil {
		return nil
	}
	return &w.local.Status
}

func (k *kueue) countUnready(w *workload, unready bool) {
	if w.unready != unready {
		w.unready = unready
		if unready {
			k.unready++
		} else {
			k.unready--
		}
	}
}

// enter puts a workload where its object says that it belongs: among a queue's holders, in line, or nowhere.
func (k *kueue) enter(w *workload) {
	w.priority, w.queuedSecond = w.Spec.Priority, k.queuedSecond(w)
	w.local = localQueueOf(k.state, w.Workload)
	if k.config.WaitForPodsReady != nil && (w.Status.Readiness == "" || !w.Reserving()) {
		w.Status.Readiness = kueueapi.WorkloadWaitForStart
	}
	switch {
	case w.Reserving():
		k.hold(w)
	case !w.Spec.Inactive:
		k.line(w)
	case k.closedTo(w) != "":
		w.Waiting = k.api.Decide(k.closedTo(w))
	}
	k.supervise(w)
}

// queuedSecond is GetQueueOrderTimestamp.
func (k *kueue) queuedSecond(w *workload) int64 {
	if !w.Status.Evicted {
		return k.second(w.Created)
	}
	waits := k.config.WaitForPodsReady
	timedOut := evictionOf(w.Workload).condition() == kueueapi.WorkloadEvictedByPodsReadyTimeout
	preempted, _ := view.ReasonOf[*preemption](w.Status.Eviction)
	if timedOut && waits != nil && waits.RequeuingStrategy.Timestamp == "Eviction" ||
		preempted != nil && preempted.policy == reclaimWhileBorrowing && !k.config.FeatureGates.PrioritySortingWithinCohort {
		return k.second(w.Status.Eviction.At)
	}
	return k.second(w.Created)
}

func (k *kueue) hold(w *workload) {
	q := k.queue(w.Status.Admission.ClusterQueue)
	if q == nil {
		return
	}
	w.queue, w.holding, w.held = q, true, w.held[:0]
	for held := range w.Held() {
		if slot, found := k.quotas.Slot(held.FlavorResource); found {
			w.held.add(slot, held.Value)
		}
	}
	w.held.charge(q.node, +1)
	w.rank = rankOf(w, k.second(w.Status.Admission.At-w.Status.Admission.Checking))
	q.holders.insert(place{order: w.rank, workload: w})
	k.settle(w)
	q.tree.version++
	k.count(w, +1)
	k.countUnready(w, !w.Status.PodsReady && w.job != nil && w.Admitted())
}

// closedTo is why a workload's queues take nothing, if so.
func (k *kueue) closedTo(w *workload) inadmissible {
	if w.local == nil {
		return inadmissible("LocalQueue " + w.Spec.Queue + " doesn't exist")
	}
	switch q := k.queue(w.local.Spec.ClusterQueue); {
	case w.local.Spec.Stop != NotStopped:
		return inadmissible("LocalQueue " + w.Spec.Queue + " is inactive")
	case q == nil:
		return inadmissible("ClusterQueue " + w.local.Spec.ClusterQueue + " doesn't exist")
	case !q.active:
		return inadmissible("ClusterQueue " + q.node.Name + " is inactive")
	}
	return ""
}

func (k *kueue) line(w *workload) {
	if w.local == nil || w.local.Spec.Stop != NotStopped || k.queue(w.local.Spec.ClusterQueue) == nil {
		w.Waiting = k.api.Decide(k.closedTo(w))
		return
	}
	q := k.queue(w.local.Spec.ClusterQueue)
	w.queue = q
	k.count(w, +1)
	if w.Status.RequeueAt > k.api.Now() {
		return
	}
	c := k.classOf(q, w)
	q.push(w, c, w.wasParked)
	switch {
	case k.lookedTooSoon(w, &q.object.lag):
	case !q.active:
		w.Waiting = k.api.Decide(k.closedTo(w))
	case w.wasParked, q.spec.StrictFIFO && q.head() != w:
	default:
		w.Waiting = &c.decision
		q.tree.wake()
	}
}

// priorityClassChanged gives a class's new value to the workloads that name it.
func (k *kueue) priorityClassChanged(class *WorkloadPriorityClass, change kube.Change) {
	if change.Has(kube.Removed) {
		return
	}
	for obj := range view.All[*Workload](&k.api.State) {
		if w := tracked(obj); w != nil && !obj.Spec.PodPriority && obj.Spec.PriorityClass == class.Name && obj.Spec.Priority != class.Spec {
			obj.Spec.Priority = class.Spec
			k.reenter(w)
		}
	}
	k.retryRefused()
}
