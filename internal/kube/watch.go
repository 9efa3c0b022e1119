package kube

import "github.com/raysim/raysim/internal/view"

// Change says what happened to an object. It is a set of bits.
type Change uint8

// The changes. An object that arrives with a node or a status, as from a dump, gets only Added.
const (
	Added Change = 1 << iota
	// SpecChanged includes labels and annotations.
	SpecChanged
	StatusChanged
	// Bound means that a pod was given a node.
	Bound
	// Ended means that a pod succeeded or failed, and holds nothing from now on. It comes with StatusChanged.
	Ended
	// ContainerEnded means that a container of a pod has exited, and the pod has not. It comes with StatusChanged.
	ContainerEnded
	// Terminating means that an object was deleted and is still there: a pod that has yet to stop, or what a finalizer holds.
	Terminating
	// Removed means that the object is gone.
	Removed
)

// Has reports whether any of the given changes happened.
func (c Change) Has(anyOf Change) bool { return c&anyOf != 0 }

// Request is a write that admission may change or refuse.
type Request[T view.Object] struct {
	// Object is what will be stored. A hook may change it.
	Object T
	// Old is the live object in an update, and otherwise nil.
	Old T
	// Touches reports whether an update writes to a path such as "spec.suspend". Where it does not,
	// what a controller wrote there must survive, and that controller's hook copies it from Old.
	Touches func(path string) bool
}

type hooks struct {
	kind      view.Kind
	watchers  []func(view.Object, Change)
	admitters []func(Request[view.Object]) error
	// general counts the API's general watchers that have seen this kind.
	general int
}

func (a *API) hooksOf(kind view.Kind) *hooks {
	for _, h := range a.hooks {
		if h.kind == kind {
			return h
		}
	}
	h := &hooks{kind: kind}
	a.hooks = append(a.hooks, h)
	return h
}

// Watch calls handle at each change to an object of one kind, within the write itself.
// Like an informer's handler, it should only take note and wake a Queue or a timer.
func Watch[T view.Object](a *API, handle func(T, Change)) {
	var none T
	h := a.hooksOf(none.Kind())
	h.watchers = append(h.watchers, func(obj view.Object, change Change) {
		if typed, ok := obj.(T); ok {
			handle(typed, change)
		}
	})
}

// Follow is a Watch that begins with the objects that exist.
func Follow[T view.Object](a *API, handle func(T, Change)) {
	for obj := range view.All[T](&a.State) {
		handle(obj, Added)
	}
	Watch(a, handle)
}

// WatchEvery is Watch for all kinds that have an interface. Its handler runs after those of the kind.
func WatchEvery[T view.Object](a *API, handle func(T, Change)) {
	a.general = append(a.general, func(first view.Object, h *hooks) {
		if _, ok := first.(T); ok {
			h.watchers = append(h.watchers, func(obj view.Object, change Change) { handle(obj.(T), change) })
		}
	})
}

// Admit adds a hook that sees every creation and every user's update of one kind, in order of registration.
func Admit[T view.Object](a *API, review func(Request[T]) error) {
	var none T
	h := a.hooksOf(none.Kind())
	h.admitters = append(h.admitters, func(r Request[view.Object]) error {
		obj, _ := r.Object.(T)
		old, _ := r.Old.(T)
		return review(Request[T]{Object: obj, Old: old, Touches: r.Touches})
	})
}

func (a *API) admit(r Request[view.Object]) error {
	for _, review := range a.hooksOf(r.Object.Kind()).admitters {
		if err := review(r); err != nil {
			return err
		}
	}
	return nil
}

// Changed tells the watchers that obj was changed in place. None hears that a spent pod has gone, as none would had it been retired.
func (a *API) Changed(obj view.Object, change Change) {
	a.Touch(obj)
	if pod, isPod := obj.(*view.Pod); isPod && change == Removed && pod.Spent() {
		return
	}
	h := a.hooksOf(obj.Kind())
	for ; h.general < len(a.general); h.general++ {
		a.general[h.general](obj, h)
	}
	for _, handle := range h.watchers {
		handle(obj, change)
	}
}

// ViewChanged marks a change that expectations can see but no controller watches, such as a task's end.
func (a *API) ViewChanged() { a.revision++ }

// Touch is ViewChanged for a change to what expectations read of one object.
func (a *API) Touch(obj view.Object) {
	a.revision++
	a.State.Touch(obj)
}

// Revision rises with every change to the view.
func (a *API) Revision() uint64 { return a.revision }
