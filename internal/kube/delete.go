package kube

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

// Delete deletes obj as kubectl does by default: a running pod gets time to stop,
// anything else goes at once, and dependents follow in the background.
func (a *API) Delete(obj view.Object) {
	m := obj.Metadata()
	if m.Deleting || m.Gone {
		return
	}
	m.Deleting = true
	switch obj := obj.(type) {
	case *view.Pod:
		if obj.Bound() && !obj.Ended() {
			a.Event(obj, "Terminating", "%s", obj.Status.Reason)
			a.Changed(obj, Terminating)
			return
		}
	case *view.Namespace:
		const grace = 5 * time.Second
		a.garbage.AddAfter(obj, grace)
		return
	}
	a.Remove(obj)
}

// Remove takes obj away at once, as a kubelet does with a pod that has stopped.
func (a *API) Remove(obj view.Object) {
	m := obj.Metadata()
	if m.Gone {
		return
	}
	m.Deleting = true
	a.State.Remove(obj)
	a.Event(obj, "Deleted", "")
	a.Changed(obj, Removed)
	for range m.Dependents() {
		a.garbage.Add(obj)
		break
	}
}

// collect deletes what an owner left behind. Pods go last, so that their gang's group is gone before their room is free.
func (a *API) collect(owner view.Object) Result {
	if namespace, ok := owner.(*view.Namespace); ok {
		return a.empty(namespace)
	}
	for dependent := range owner.Metadata().Dependents() {
		if _, isPod := dependent.(*view.Pod); !isPod {
			a.Delete(dependent)
		}
	}
	for pod := range view.Owned[*view.Pod](owner) {
		a.Delete(pod)
	}
	return Result{}
}

// empty deletes a namespace's pods and, from 1.33 only once they are gone, the rest.
func (a *API) empty(namespace *view.Namespace) Result {
	var longestGrace time.Duration
	remaining := false
	for pod := range view.In[*view.Pod](&a.State, namespace.Name) {
		if a.Delete(pod); !pod.Gone {
			remaining, longestGrace = true, max(longestGrace, GracePeriod(pod))
		}
	}
	if !remaining || !a.Env.Kubernetes.Version.AtLeast(1, 33) {
		for obj := range a.State.Objects() {
			if obj.Metadata().Namespace == namespace.Name {
				a.Delete(obj)
			}
		}
	}
	if remaining {
		return Result{After: longestGrace/2 + time.Second}
	}
	a.Remove(namespace)
	return Result{}
}
