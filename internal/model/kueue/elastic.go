package kueue

import (
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/view"
)

// resize follows an elastic job's counts. Fewer pods give quota back at once; more need a second Workload,
// which replaces the first once the difference fits.
func (j *job) resize(spec WorkloadSpec) {
	if cluster := scaledCluster(j.object); cluster != nil && cluster.Spec.Autoscaling {
		for i, live := range j.rules.PodSets(cluster) {
			if i < len(spec.PodSets) && spec.PodSets[i].Name == live.Name {
				spec.PodSets[i].Count, spec.PodSets[i].MinCount = live.Count, live.Count
			}
		}
	}
	w := j.workload
	if j.scaleUp != nil {
		w = j.scaleUp
	}
	grows, shrinks := false, false
	for i, set := range spec.PodSets {
		grows, shrinks = grows || set.Count > w.Spec.PodSets[i].Count, shrinks || set.Count < w.Spec.PodSets[i].Count
	}
	switch {
	case grows && w.Status.Admission != nil:
		if !w.Status.Evicted {
			_ = j.create(spec, WorkloadStatus{Replaces: w.Workload}) // It fails only in a namespace that is being deleted.
		}
	case grows || shrinks || spec.Priority != w.Spec.Priority || spec.Queue != w.Spec.Queue:
		// Of the pods, Kueue looks only at how many they are. It charges a changed template from the next slice on.
		for i, set := range w.Spec.PodSets {
			spec.PodSets[i].QueuedPod = set.QueuedPod
		}
		j.rewrite(w, spec)
	}
}

// supersede finishes a slice that another has replaced. The job's controller may hear of that before the scheduler has got to it.
func (k *kueue) supersede(w *workload) {
	w.Status.Superseded = kueueapi.WorkloadSliceReplaced
	if k.api.Timing.Watch.Draw(&k.stream) < k.api.Timing.APICall.Draw(&k.stream) {
		w.Status.Superseded = kueueapi.WorkloadFinishedReasonOutOfSync
	}
	k.finish(w)
}

// scaledCluster is the one whose counts UpdatePodSets takes, as the autoscaler scales that and not its owner. It may be nil.
func scaledCluster(owner view.Object) *view.RayCluster {
	switch owner := owner.(type) {
	case *view.RayJob:
		return owner.Status.Cluster
	case *view.RayService:
		return owner.Cluster(owner.Status.Active.Name)
	}
	return nil
}
