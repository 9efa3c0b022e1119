package nodelifecycle

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const taintEvictor = "the taint eviction controller"

// taintEviction deletes the pods on a node with a NoExecute taint, once they tolerate it no longer.
type taintEviction struct {
	api    *kube.API
	stream random.Stream
	due    map[*view.Pod]*engine.Timer
}

func startTaintEviction(api *kube.API) {
	t := &taintEviction{api: api, stream: api.Stream(taintEvictor, ""), due: map[*view.Pod]*engine.Timer{}}
	kube.Watch(api, func(node *view.Node, change kube.Change) {
		if change.Has(kube.Added | kube.SpecChanged | kube.Removed) {
			for _, pod := range slices.Concat(node.Status.Pods, node.EndedPods()) {
				t.review(pod)
			}
		}
	})
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		if change != kube.StatusChanged {
			t.review(pod)
		}
	})
}

func (t *taintEviction) review(pod *view.Pod) {
	stay, timer := longestStay(pod), t.due[pod]
	switch {
	case stay == view.Never && timer != nil && t.hearsTooLate(pod, timer):
		delete(t.due, pod)
	case stay == view.Never && timer != nil:
		timer.Stop()
		delete(t.due, pod)
	case stay != view.Never && timer == nil:
		timer = t.api.NewTimer(taintEvictor, func() { t.evict(pod) })
		t.due[pod] = timer
		timer.Reset(stay + t.hearing(pod))
	case stay == 0:
		// A later taint leaves a running clock alone, unless it is not tolerated at all.
		timer.NoLaterThan(t.api.Now() + t.hearing(pod))
	}
}

// hearing is the delay of a watch. A spent pod may be retired or not, which must leave the others' draws alone.
func (t *taintEviction) hearing(pod *view.Pod) time.Duration {
	if pod.Spent() {
		return t.api.Timing.Watch.Draw(new(t.api.Stream(taintEvictor, pod.Name)))
	}
	return t.api.Timing.Watch.Draw(&t.stream)
}

// hearsTooLate reports whether an eviction is due before the controller learns that the taint has gone.
func (t *taintEviction) hearsTooLate(pod *view.Pod, eviction *engine.Timer) bool {
	return !pod.Gone && eviction.IsSet() && eviction.At() < t.api.Now()+t.hearing(pod)
}

// evict is addConditionAndDeletePod. A pod that is on its way out already gets the condition too.
func (t *taintEviction) evict(pod *view.Pod) {
	if pod.Spent() {
		delete(t.due, pod)
	}
	node := pod.Status.Node
	why := tainted{pod.Status.NodeName, node != nil && node.Status.Silent}
	switch {
	case pod.Gone:
	case !pod.Deleting:
		t.api.Delete(pod, t.api.Decide(why))
	case pod.Status.Reason != why.PodReason():
		pod.Status.Reason = why.PodReason()
		t.api.Changed(pod, kube.StatusChanged)
	}
}

func longestStay(pod *view.Pod) time.Duration {
	stay, node := view.Never, pod.Status.Node
	if node == nil || node.Gone || pod.Gone {
		return stay
	}
	for _, taint := range node.Spec.Taints {
		if taint.Effect != corev1.TaintEffectNoExecute {
			continue
		}
		i := slices.IndexFunc(pod.Spec.Tolerations, func(t corev1.Toleration) bool { return rules.Tolerated([]corev1.Toleration{t}, taint) })
		if i < 0 {
			return 0
		}
		if seconds := pod.Spec.Tolerations[i].TolerationSeconds; seconds != nil && float64(*seconds) < spec.MaxElapsed.Seconds() {
			stay = min(stay, time.Duration(max(*seconds, 0))*time.Second)
		}
	}
	return stay
}
