package kuberay

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

// Restart ends the operator's process, and starts another after some time. That one knows only what the objects say.
func (o *Operator) Restart(downtime time.Duration) {
	const name = "KubeRay's restart"
	o.clusters.queue.Halt()
	o.jobs.queue.Halt()
	o.services.queue.Halt()
	for _, m := range o.clusters.memory {
		m.expectations = nil
	}
	// These are the RayServiceReconciler's ServeConfigs and RayClusterDeletionTimestamps.
	for _, n := range o.services.clusters {
		n.sent, n.deleteAt = nil, view.Never
	}
	if o.comeback == nil {
		o.comeback = o.api.NewTimer(name, func() {
			o.clusters.queue.Resume()
			o.jobs.queue.Resume()
			o.services.queue.Resume()
		})
	}
	o.comeback.Reset(downtime)
}
