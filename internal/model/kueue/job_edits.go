package kueue

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// follow brings the Workload in line with an edited job. One that holds quota for other pods is thrown away.
func (j *job) follow() {
	j.edited = false
	if !j.rules.Manages(&j.api.State, j.object) {
		j.close()
		return
	}
	w := j.workload
	if w == nil {
		j.wake()
		return
	}
	spec, err := j.rules.WorkloadSpec(&j.api.State, j.object)
	if err != nil {
		spec.Priority, spec.PriorityClass, spec.PodPriority = w.Spec.Priority, w.Spec.PriorityClass, w.Spec.PodPriority
	}
	spec.Inactive = w.Spec.Inactive
	for i := range min(len(spec.PodSets), len(w.Spec.PodSets)) {
		if w.Status.Admission != nil {
			spec.PodSets[i].Spec = j.templates.restore(spec.PodSets[i].Spec, w.Spec.PodSets[i].Spec)
		}
	}
	same := slices.EqualFunc(spec.PodSets, w.Spec.PodSets, samePods) && spec.MaxExecution == w.Spec.MaxExecution
	switch {
	case j.rules.Elastic(j.object) && slices.EqualFunc(spec.PodSets, w.Spec.PodSets, func(a, b PodSet) bool { return a.Name == b.Name }):
		j.resize(spec)
	case same && w.sameCounts(spec.PodSets):
		spec.PodSets = w.Spec.PodSets
		if w.Status.Admission != nil {
			spec.Queue = w.Spec.Queue
		}
		if spec.Queue != w.Spec.Queue || spec.Priority != w.Spec.Priority || spec.PriorityClass != w.Spec.PriorityClass {
			j.rewrite(w, spec)
		}
	case w.Status.Admission == nil && len(spec.PodSets) <= maxPodSets:
		j.rewrite(w, spec)
	default:
		j.api.Event(j.object, "Stopped", "No matching Workload; restoring pod templates according to existent Workload")
		j.suspend()
		j.discard(w)
	}
}

func (j *job) rewrite(w *workload, spec WorkloadSpec) {
	w.Spec = spec
	j.reenter(w)
	j.changed(w.Workload, kube.SpecChanged)
}

func samePods(a, b PodSet) bool {
	if a.Name != b.Name || a.QueuedPod == b.QueuedPod {
		return a.Name == b.Name
	}
	x, y := queuedPodSpec(a.QueuedPod), queuedPodSpec(b.QueuedPod)
	equal := equality.Semantic.DeepEqual
	return equal(x.Containers, y.Containers) && equal(x.InitContainers, y.InitContainers) && equal(x.Tolerations, y.Tolerations)
}

// sameCounts also accepts the smaller counts of a partial admission.
func (w *Workload) sameCounts(sets []PodSet) bool {
	for i, set := range sets {
		if set.Count != w.Spec.PodSets[i].Count && (w.Status.Admission == nil || set.Count != w.Status.Admission.PodSets[i].Count) {
			return false
		}
	}
	return true
}

// discardOutgrown deletes the Workload of a job that is resized after its end. No other is made.
func (k *kueue) discardOutgrown(obj view.Queueable) {
	w := workloadOf(obj)
	if w == nil || k.rules.Elastic(obj) {
		return
	}
	spec, err := k.rules.WorkloadSpec(&k.api.State, obj)
	if err == nil && (len(spec.PodSets) != len(w.Spec.PodSets) || !w.sameCounts(spec.PodSets)) {
		k.api.Remove(w, k.api.Decide(mismatched))
	}
}
