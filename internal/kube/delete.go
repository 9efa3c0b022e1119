package kube

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/view"
)

// Delete deletes obj as kubectl does by default: a running pod gets time to stop,
// anything else goes at once, and dependents follow in the background.
func (a *API) Delete(obj view.Object, why *view.Decision) {
	m := obj.Metadata()
	if m.Deleting || m.Gone {
		return
	}
	m.Deleting, m.DeletedAt = true, a.Now()
	end(obj, why)
	switch obj := obj.(type) {
	case *view.Pod:
		if obj.Bound() && !obj.Ended() {
			a.Event(obj, "Terminating", "%s", why.Reason)
			a.Changed(obj, Terminating)
			return
		}
	case *view.Namespace:
		const grace = 5 * time.Second
		a.garbage.AddAfter(obj, grace)
		return
	}
	a.Remove(obj, why)
}

// Remove takes obj away at once, as a kubelet does with a pod that has stopped, unless a finalizer holds it.
func (a *API) Remove(obj view.Object, why *view.Decision) {
	m := obj.Metadata()
	if m.Gone {
		return
	}
	if !m.Deleting {
		m.Deleting, m.DeletedAt = true, a.Now()
	}
	end(obj, why)
	if len(m.Finalizers) > 0 {
		a.hold(obj)
		return
	}
	a.State.Remove(obj)
	delete(a.shown, obj)
	delete(a.events, obj)
	a.Event(obj, "Deleted", "")
	a.Changed(obj, Removed)
	for range m.Dependents() {
		a.garbage.Add(obj)
		break
	}
}

// hold keeps a deleted object. A pod's containers have stopped all the same.
func (a *API) hold(obj view.Object) {
	if pod, ok := obj.(*view.Pod); ok && !pod.Ended() {
		a.Fail(pod, pod.End)
		return
	}
	a.Event(obj, "Held", "by %s", strings.Join(obj.Metadata().Finalizers, ", "))
	a.Changed(obj, Terminating)
}

// SetFinalizers lets an object go that was deleted, if it is left with none.
func (a *API) SetFinalizers(obj view.Object, finalizers []string) {
	m := obj.Metadata()
	held := m.Held()
	m.Finalizers = finalizers
	if pod, isPod := obj.(*view.Pod); held && !m.Held() && (!isPod || pod.Ended()) {
		a.Remove(obj, m.End)
	}
}

// RemoveFinalizer is a controller's saying that it is done with an object.
func (a *API) RemoveFinalizer(obj view.Object, name string) {
	a.SetFinalizers(obj, slices.DeleteFunc(slices.Clone(obj.Metadata().Finalizers), func(other string) bool { return other == name }))
}

// collect deletes what an owner left behind. Pods go last, so that their gang's group is gone before their room is free.
func (a *API) collect(owner view.Object) Result {
	if namespace, ok := owner.(*view.Namespace); ok {
		return a.empty(namespace)
	}
	why := a.DecideBecause(ownerGone{owner.Kind(), owner.Metadata().Name}, owner.Metadata().End)
	for dependent := range owner.Metadata().Dependents() {
		if _, isPod := dependent.(*view.Pod); !isPod {
			a.Delete(dependent, why)
		}
	}
	for pod := range view.Owned[*view.Pod](owner) {
		a.Delete(pod, why)
	}
	return Result{}
}

// empty deletes a namespace's pods and the rest, which newer versions leave until those are gone.
func (a *API) empty(namespace *view.Namespace) Result {
	a.State.NeedEverything()
	var longestGrace time.Duration
	remaining, held, why := false, false, a.DecideBecause(ownerGone{namespace.Kind(), namespace.Name}, namespace.End)
	for pod := range view.In[*view.Pod](&a.State, namespace.Name) {
		a.Delete(pod, why)
		if !pod.Gone && !pod.Ended() {
			remaining, longestGrace = true, max(longestGrace, GracePeriod(pod))
		}
	}
	if !remaining || !a.Versions.On(orderedNamespaceDeletion) {
		for obj := range a.State.Objects() {
			if obj.Metadata().Namespace == namespace.Name {
				a.Delete(obj, why)
				held = held || obj.Metadata().Held()
			}
		}
	}
	if remaining {
		return Result{After: longestGrace/2 + time.Second}
	}
	if held {
		return Result{Failed: true}
	}
	a.Remove(namespace, namespace.End)
	return Result{}
}

// Features are those of the API server.
var Features feature.List

var orderedNamespaceDeletion = Features.New("OrderedNamespaceDeletion", feature.Kubernetes, feature.Version{1, 33})

type ownerGone struct {
	kind view.Kind
	name string
}

func (r ownerGone) String() string { return fmt.Sprintf("its %s %s was deleted", r.kind, r.name) }

func (r ownerGone) Tell(q *diagnose.Inquiry, subject view.Object) {
	diagnose.Deleted(r.String()).Tell(q, subject)
}
