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
	if a.Recording() {
		a.Event(pod, "Scheduled", "on %s", node.Name)
	}
	a.Changed(pod, Bound)
	return true
}

// Disrupt deletes a pod against its owner's will, and leaves the reason on it.
func (a *API) Disrupt(pod *view.Pod, reason string) {
	if !pod.Deleting {
		pod.Status.Reason = reason
		a.Delete(pod)
	}
}

// End moves a pod to Succeeded or Failed, which frees its room. One that was being deleted goes.
func (a *API) End(pod *view.Pod, phase view.Phase, reason string) {
	if pod.Gone || pod.Ended() {
		return
	}
	a.State.SetPhase(pod, phase)
	pod.Status.Ready = false
	if reason != "" {
		pod.Status.Reason = reason
	}
	a.Event(pod, string(phase), "%s", reason)
	a.Changed(pod, StatusChanged|Ended)
	if pod.Deleting {
		a.Remove(pod)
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
