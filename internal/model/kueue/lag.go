package kueue

import (
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/kube"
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
		queue.lag.unnoticed = k.api.Timing.Watch.Draw(&k.stream) < k.api.Timing.Watch.Draw(&k.stream)
	}
}

// keepsCount reports whether the changes since the last rebuild leave a queue's status unwritten.
func (k *kueue) keepsCount(queue *ClusterQueue) bool {
	for _, obj := range k.altered {
		if obj.Kind() != "LocalQueue" && (obj.Kind() != queue.Kind() || obj == queue) {
			return false
		}
	}
	return true
}
