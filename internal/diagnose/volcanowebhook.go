package diagnose

import (
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// volcanoRefusesOwner explains a RayCluster or RayJob for which KubeRay cannot create a PodGroup, and reports whether it is one.
func (q *inquiry) volcanoRefusesOwner(owner view.Object) bool {
	m := owner.Metadata()
	if _, ofJob := m.Owner.(*view.RayJob); ofJob || q.Env.KubeRay.BatchScheduler != spec.Volcano {
		return false
	}
	for range view.Owned[*view.VolcanoPodGroup](owner) {
		return false
	}
	return q.volcanoRefuses(m.Namespace, m.Labels[view.VolcanoQueueLabel], "Volcano refuses its PodGroup, so KubeRay makes no pods")
}

// volcanoRefuses explains why no PodGroup can be made in a queue, and reports whether that is so.
func (q *inquiry) volcanoRefuses(namespace, queue, consequence string) bool {
	refusal := view.VolcanoRefusalOf(q.State, namespace, queue)
	if refusal == nil {
		return false
	}
	q.add("volcano-refused", "%s", consequence)
	q.Quote = refusal.Error()
	if refusal.Closed {
		q.add("volcano-queue-closed", "Queue %s is closed", queue)
	} else {
		q.missing("Queue", queue)
	}
	return true
}
