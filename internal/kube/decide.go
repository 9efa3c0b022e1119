package kube

import (
	"fmt"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Decide makes a decision now.
func (a *API) Decide(reason diagnose.Reason) *view.Decision { return a.DecideBecause(reason, nil) }

// DecideBecause makes one that follows from another, which may be nil.
func (a *API) DecideBecause(reason diagnose.Reason, because *view.Decision) *view.Decision {
	return view.NewDecision(a.Now(), reason, because)
}

// Wait says why obj does not get on. Its message goes on the timeline under the controller's name for the event, unless it is a repeat.
// The watchers are not told, as the writer knows best whether its status has changed.
func (a *API) Wait(obj view.Object, event string, why *view.Decision) {
	obj.Metadata().Waiting = why
	if a.record == nil {
		return
	}
	if a.shown == nil {
		a.shown = map[view.Object]string{}
	}
	if message := why.Message(); message != a.shown[obj] {
		a.shown[obj] = message
		a.Event(obj, event, "%s", message)
	}
}

// Proceed ends an object's wait.
func (a *API) Proceed(obj view.Object) {
	obj.Metadata().Waiting = nil
	delete(a.shown, obj)
}

// end keeps the first reason for an object's end, since what follows is only its consequence.
func end(obj view.Object, why *view.Decision) {
	if m := obj.Metadata(); m.End == nil {
		m.End = why
	}
	pod, isPod := obj.(*view.Pod)
	if loss, lost := view.ReasonOf[view.Loss](why); isPod && lost && loss.PodReason() != "" {
		pod.Status.Reason = loss.PodReason()
	}
}

// Losses holds the ends of the pods that one owner has lost and not yet replaced.
type Losses []*view.Decision

// Note takes in a pod that no longer counts.
func (l *Losses) Note(pod *view.Pod) {
	if _, lost := view.ReasonOf[view.Loss](pod.End); lost {
		*l = append(*l, pod.End)
	}
}

// Next is the Origin of a new pod, or nil.
func (l *Losses) Next() *view.Decision {
	if len(*l) == 0 {
		return nil
	}
	return (*l)[0]
}

// Replaced drops the loss that Next gave, once the new pod exists.
func (l *Losses) Replaced() { *l = (*l)[min(1, len(*l)):] }

// Recording reports whether anybody reads events, so that a hot path can skip building one.
func (a *API) Recording() bool { return a.record != nil }

// Event adds a line about obj to the timeline, for what happens and explains nothing.
func (a *API) Event(obj view.Object, reason, format string, args ...any) {
	if a.record != nil {
		a.record(metrics.Event{At: a.Now().Seconds(), Object: view.Describe(obj), Reason: reason, Message: fmt.Sprintf(format, args...)})
	}
}
