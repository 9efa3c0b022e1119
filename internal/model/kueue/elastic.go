package kueue

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/kube"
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

var elasticGate = corev1.PodSchedulingGate{Name: elasticAnnotation}

// gates keeps an elastic job's pods from the scheduler until its quota covers them.
type gates struct {
	*kueue
	passes *kube.Queue[view.Object]
	// gated and ungated map a pod spec to its counterpart.
	gated, ungated map[*view.PodSpec]*view.PodSpec
}

func (k *kueue) startElastic() {
	g := &gates{kueue: k, gated: map[*view.PodSpec]*view.PodSpec{}, ungated: map[*view.PodSpec]*view.PodSpec{}}
	g.passes = kube.NewQueue(k.api, "Kueue's elastic job controller", g.open)
	kube.Admit(k.api, func(r kube.Request[*view.Pod]) error {
		if r.Old == nil && g.elastic(view.Root(r.Object)) {
			r.Object.Spec = g.withGate(r.Object.Spec)
		}
		return nil
	})
	kube.Watch(k.api, func(pod *view.Pod, change kube.Change) {
		if change.Has(kube.Added | kube.Ended | kube.Terminating | kube.Removed) {
			g.wake(view.Root(pod))
		}
	})
	kube.Watch(k.api, func(w *Workload, _ kube.Change) { g.wake(view.Root(w)) })
}

func (g *gates) elastic(root view.Object) bool { return managed(root) != nil && g.rules.Elastic(root) }

func (g *gates) wake(root view.Object) {
	if g.elastic(root) {
		g.passes.Add(root)
	}
}

func (g *gates) withGate(spec *view.PodSpec) *view.PodSpec {
	if slices.Contains(spec.SchedulingGates, elasticGate) {
		return spec
	}
	if g.gated[spec] == nil {
		g.gated[spec] = spec.With(func(s *corev1.PodSpec) { s.SchedulingGates = append(s.SchedulingGates, elasticGate) })
		g.ungated[g.gated[spec]] = spec
	}
	return g.gated[spec]
}

func (g *gates) withoutGate(spec *view.PodSpec) *view.PodSpec {
	if g.ungated[spec] == nil {
		g.ungated[spec] = spec.With(func(s *corev1.PodSpec) {
			s.SchedulingGates = slices.DeleteFunc(s.SchedulingGates, func(gate corev1.PodSchedulingGate) bool { return gate == elasticGate })
		})
	}
	return g.ungated[spec]
}

// open lets through as many pods of each pod set as are admitted, oldest first.
func (g *gates) open(root view.Object) kube.Result {
	j := managed(root)
	if j == nil || j.workload == nil || !j.workload.Admitted() || j.workload.Status.Evicted {
		return kube.Result{}
	}
	room := map[string]int{}
	for _, set := range j.workload.Spec.PodSets {
		room[set.Name] = set.Count
	}
	var held []*view.Pod
	for _, pod := range slices.DeleteFunc(slices.Collect(view.PodsUnder(root)), func(pod *view.Pod) bool { return !pod.Active() }) {
		if slices.Contains(pod.Spec.SchedulingGates, elasticGate) {
			held = append(held, pod)
		} else {
			room[podSetOf(pod)]--
		}
	}
	held = slices.DeleteFunc(held, func(pod *view.Pod) bool {
		room[podSetOf(pod)]--
		return room[podSetOf(pod)] < 0
	})
	// They are patched side by side, and so reach the scheduler in any order.
	var longest time.Duration
	for _, pod := range held {
		takes := g.api.Timing.APICall.Draw(&j.stream)
		longest = max(longest, takes)
		g.api.After(takes, name, func() { g.ungate(pod) })
	}
	return kube.Result{After: longest, Then: func() kube.Result { return kube.Result{} }}
}

func (g *gates) ungate(pod *view.Pod) {
	if !pod.Gone {
		pod.Spec = g.withoutGate(pod.Spec)
		g.api.Changed(pod, kube.SpecChanged)
	}
}

func podSetOf(pod *view.Pod) string {
	switch {
	case pod.Ray.Head:
		return HeadPodSet
	case pod.Ray.Group != "":
		return strings.ToLower(pod.Ray.Group)
	case pod.Owner != nil && pod.Owner.Metadata().Owner != nil:
		return SubmitterPodSet
	}
	return mainPodSet
}
