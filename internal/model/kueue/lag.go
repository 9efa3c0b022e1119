package kueue

import (
	"reflect"
	"slices"
	"time"

	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// statusLag is where the status that Kueue has written for a ClusterQueue stays behind the queue.
type statusLag struct {
	// dropped counts the pending workloads that left with their LocalQueue. Nothing has the status written for that.
	dropped int
	// last is the status of a queue that is being deleted, which is never written again.
	last *kueueapi.ClusterQueueStatus
	// headStart is how long before it turned inactive the workload controller heard of that. Those that it looks at in that time keep their reasons.
	headStart, stoppedAt time.Duration
}

func (k *kueue) freezeStatus(queue *ClusterQueue, change kube.Change) {
	if change.Has(kube.Terminating) && queue.lag.last == nil {
		queue.lag.last = new(queueStatus(queue, k.state, stoppage(k.state, queue)))
	}
}

// drawHeadStart races the two controllers that act on the stopping of a queue.
func (k *kueue) drawHeadStart(q *queue) time.Duration {
	if q.active || !q.object.Deleting && q.spec.Stop == NotStopped {
		return 0
	}
	queues, workloads := k.api.Timing.Watch.Draw(&k.stream), k.api.Timing.Watch.Draw(&k.stream)
	return queues - workloads
}

// lookedTooSoon reports whether the pass over a workload that its queue's stop brought on still found the queue active.
func (k *kueue) lookedTooSoon(w *workload, lag *statusLag) bool {
	if waited := w.refused || w.Waiting == nil && w.Created < lag.stoppedAt; !waited || lag.headStart <= 0 {
		return false
	}
	draws := k.api.Stream("Kueue's workload controller", w.Name)
	return k.api.Timing.APICall.Draw(&draws) < lag.headStart
}

// keepsCount reports whether the changes since the last rebuild leave a queue's status unwritten.
func (k *kueue) keepsCount(q *queue) bool {
	return reflect.DeepEqual(q.spec, q.object.Spec) &&
		!slices.ContainsFunc(k.altered, func(obj view.Object) bool { return obj.Kind() != "LocalQueue" && obj.Kind() != q.object.Kind() })
}
