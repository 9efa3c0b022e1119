package kube

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

// Bind gives a pod a node, unless the pod is gone or has one. It reports whether it did.
func (a *API) Bind(pod *view.Pod, node *view.Node) bool {
	if pod.Gone || pod.Bound() {
		return false
	}
	a.State.Place(pod, node)
	pod.Status.ScheduledAt, pod.Status.NominatedNode = a.Now(), ""
	pod.Status.Rejected = pod.Waiting
	a.Proceed(pod)
	if a.Recording() {
		a.Event(pod, "Scheduled", "on %s", node.Name)
	}
	if a.Emitting() {
		a.Emit(pod, "Scheduled", "Successfully assigned %s to %s", pod.Key, node.Name)
	}
	a.Changed(pod, Bound)
	return true
}

// Succeed ends a pod well, which frees its room. One that was being deleted goes.
func (a *API) Succeed(pod *view.Pod) { a.finish(pod, view.PodSucceeded, nil) }

// Fail is Succeed for a pod that ends badly.
func (a *API) Fail(pod *view.Pod, why *view.Decision) { a.finish(pod, view.PodFailed, why) }

func (a *API) finish(pod *view.Pod, phase view.Phase, why *view.Decision) {
	if pod.Gone || pod.Ended() {
		return
	}
	a.State.SetPhase(pod, phase)
	pod.Status.Ready = false
	end(pod, why)
	if a.Recording() {
		a.Event(pod, string(phase), "%s", why.Message())
	}
	a.Changed(pod, StatusChanged|Ended)
	if pod.Deleting {
		a.Remove(pod, pod.End)
	}
}

// SetReady changes a running pod's Ready condition.
func (a *API) SetReady(pod *view.Pod, ready bool) {
	if pod.Status.Ready == ready || pod.Gone || pod.Status.Phase != view.PodRunning {
		return
	}
	pod.Status.Ready = ready
	if ready {
		pod.Status.ReadyAt, pod.Status.Stage = a.Now(), view.Started
		a.Event(pod, "Ready", "")
	} else {
		a.Event(pod, "NotReady", "")
	}
	a.Changed(pod, StatusChanged)
}

// GracePeriod is the longest that a deleted pod may take to stop.
func GracePeriod(pod *view.Pod) time.Duration {
	if seconds := pod.Spec.TerminationGracePeriodSeconds; seconds != nil {
		const aYear = 365 * 24 * 3600
		return time.Duration(min(*seconds, aYear)) * time.Second
	}
	return 30 * time.Second
}
