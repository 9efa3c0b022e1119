package kueue

import (
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// watchChild suspends a RayCluster or a submitter whose queued owner has no quota. Kueue looks when the child changes, or a
// submitter's Workload, and never resumes one.
func (k *kueue) watchChild(child view.Queueable) {
	if !k.mustSuspend(child) {
		return
	}
	k.api.After(k.api.Timing.Watch.Draw(&k.stream)+k.api.Timing.APICall.Draw(&k.stream), name, func() {
		if k.mustSuspend(child) {
			child.SetSuspended(true)
			k.api.Event(child, "Suspended", "by Kueue, as its owner has no quota")
			k.changed(child, kube.SpecChanged)
		}
	})
}

// watchSubmitter is parentWorkloadHandler.
func (k *kueue) watchSubmitter(w *Workload, _ kube.Change) {
	if job, ofRay := w.Owner.(*view.RayJob); ofRay {
		for submitter := range view.Owned[*view.Job](job) {
			k.watchChild(submitter)
		}
	}
}

// mustSuspend is shouldSuspendChildJob.
func (k *kueue) mustSuspend(child view.Queueable) bool {
	root := view.Root(child)
	if child.Metadata().Deleting || child.Suspended() || finished(child) || root.Metadata().Gone {
		return false
	}
	switch j := managed(root); {
	case j == nil:
		return finished(root) && k.rules.Manages(&k.api.State, root)
	case j.workload == nil:
		return true
	case k.rules.Elastic(root):
		return j.workload.Status.Evicted
	default:
		return !j.workload.Admitted()
	}
}
