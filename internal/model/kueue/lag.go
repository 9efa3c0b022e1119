package kueue

import (
	"reflect"
	"slices"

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
	// unnoticed means that its pending workloads were looked at just before it turned inactive, and keep their reasons.
	unnoticed bool
}

func (k *kueue) freezeStatus(queue *ClusterQueue, change kube.Change) {
	if change.Has(kube.Terminating) && queue.lag.last == nil {
		queue.lag.last = new(queueStatus(queue, k.state, stoppage(k.state, queue)))
	}
}

// workloadsHearFirst draws which of two controllers is the first to act on a change to a queue.
func (k *kueue) workloadsHearFirst() bool {
	timing := k.api.Timing
	return timing.Watch.Draw(&k.stream)+timing.APICall.Draw(&k.stream) < timing.Watch.Draw(&k.stream)
}

// keepsCount reports whether the changes since the last rebuild leave a queue's status unwritten.
func (k *kueue) keepsCount(q *queue) bool {
	return reflect.DeepEqual(q.spec, q.object.Spec) &&
		!slices.ContainsFunc(k.altered, func(obj view.Object) bool { return obj.Kind() != "LocalQueue" && obj.Kind() != q.object.Kind() })
}
