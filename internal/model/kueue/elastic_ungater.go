package kueue

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

var elasticGate = corev1.PodSchedulingGate{Name: elasticAnnotation}

// elasticUngater keeps an elastic job's pods from the scheduler until its quota covers them.
type elasticUngater struct {
	*kueue
	passes *kube.Queue[view.Object]
}

func (k *kueue) startElastic() {
	g := &elasticUngater{kueue: k}
	g.passes = kube.NewQueue(k.api, "Kueue's elastic job controller", g.open)
	kube.Admit(k.api, func(r kube.Request[*view.Pod]) error {
		if r.Old == nil && g.elastic(view.Root(r.Object)) {
			r.Object.Spec = withGate(r.Object.Spec, elasticGate)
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

func (g *elasticUngater) elastic(root view.Object) bool {
	return managed(root) != nil && g.rules.Elastic(root)
}

func (g *elasticUngater) wake(root view.Object) {
	if g.elastic(root) {
		g.passes.Add(root)
	}
}

// open lets through as many pods of each pod set as are admitted, oldest first.
func (g *elasticUngater) open(root view.Object) kube.Result {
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

func (g *elasticUngater) ungate(pod *view.Pod) {
	if !pod.Gone {
		pod.Spec = withoutGate(pod.Spec, elasticGate)
		g.api.Changed(pod, kube.SpecChanged)
	}
}
