package kube

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// Emitting reports whether the scenario reads Events, so that a hot path can skip building one.
func (a *API) Emitting() bool { return a.events != nil }

// Emit records a Kubernetes Event of type Normal, with upstream's reason. The kind's Mapping must list that as shown.
func (a *API) Emit(obj view.Object, reason, format string, args ...any) {
	a.emit(obj, corev1.EventTypeNormal, reason, format, args)
}

// Warn is Emit for the type Warning.
func (a *API) Warn(obj view.Object, reason, format string, args ...any) {
	a.emit(obj, corev1.EventTypeWarning, reason, format, args)
}

// emit counts repeats, and past a bound those of one reason whatever their message, as client-go's correlator does.
func (a *API) emit(obj view.Object, eventType, reason, format string, args []any) {
	const mostDistinct = 100
	m := obj.Metadata()
	if a.events == nil || m.Gone {
		return
	}
	a.ViewChanged()
	events, message, now := a.events[obj], fmt.Sprintf(format, args...), *convert.Timestamp(a.Now())
	i := slices.IndexFunc(events, func(e corev1.Event) bool {
		return e.Reason == reason && (e.Message == message || len(events) >= mostDistinct)
	})
	if i >= 0 {
		events[i].Count++
		events[i].LastTimestamp = now
		return
	}
	a.events[obj] = append(events, corev1.Event{
		InvolvedObject: corev1.ObjectReference{Kind: a.Env.Kinds.Of(obj.Kind()).GVK.Kind, Namespace: m.Namespace, Name: m.Name, UID: convert.UID(m)},
		Type:           eventType, Reason: reason, Message: message, Count: 1, FirstTimestamp: now, LastTimestamp: now,
	})
}

// kubectl implements view.API.
type kubectl struct{ api *API }

func (k kubectl) Get(obj view.Object) runtime.Object {
	return k.api.Env.Kinds.Export(obj, &k.api.State)
}

func (k kubectl) Implied(kind view.Kind) []view.Object {
	return k.api.Env.Kinds.Implied(kind, &k.api.State)
}

func (k kubectl) Events(obj view.Object) []corev1.Event { return k.api.events[obj] }

func (k kubectl) Shows(kind view.Kind, path string) bool { return k.api.Env.Kinds.Of(kind).Shows(path) }
