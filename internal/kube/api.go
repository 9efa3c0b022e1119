// Package kube is the simulated API server: it stores objects, admits them, collects their garbage
// and tells watchers of changes. The other models meet here, as the real controllers do.
//
// It follows Kubernetes 1.28 to 1.36. It leaves out RBAC, users' own webhooks, foreground deletion,
// conflicts between writers, and API priority and fairness.
package kube

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// API is one trial's API server, with its clock.
type API struct {
	engine.Engine
	State    view.State
	Env      *spec.Environment
	Versions feature.Versions
	Timing   Timing
	// Drawn are the environment's delays that the trial has used, and Assumed its other defaults.
	Drawn   []*random.Delay
	Assumed []metrics.Assumption

	seed       uint64
	record     func(metrics.Event)
	hooks      []*hooks
	names      map[string]*int
	revision   uint64
	garbage    *Queue[view.Object]
	pods       podAdmission
	retirement retirement
	// general are the watchers of an interface, each of which adds itself to the hooks of a kind that has it.
	general []func(view.Object, *hooks)
	// shown is the last reason for each object's wait that is on the timeline.
	shown map[view.Object]string
	// events is nil unless the scenario reads them.
	events map[view.Object][]corev1.Event
}

// NewAPI returns an empty cluster. Record may be nil.
func NewAPI(env *spec.Environment, seed uint64, record func(metrics.Event)) *API {
	a := &API{Env: env, Versions: env.Versions(), seed: seed, record: record, names: map[string]*int{}}
	a.Timing = a.newTiming()
	a.garbage = NewQueue(a, "the garbage collector", a.collect)
	a.pods.start(a)
	a.retirement.start(a)
	a.State.API, a.State.Touches = kubectl{a}, true
	if env.KeepEvents {
		a.events = map[view.Object][]corev1.Event{}
	}
	return a
}

// Stream returns the random stream of one object within a component. Two calls give the same draws, so keep it.
func (a *API) Stream(component, object string) random.Stream {
	return random.New(a.seed, component, object)
}

// Phase draws where in its period a loop stands when the trial begins.
func (a *API) Phase(loop string, period time.Duration) time.Duration {
	stream := a.Stream("phase", loop)
	return time.Duration(stream.IntN(int(period))) - period
}

// Create admits obj and stores it. An error is the API server's refusal, in its words.
func (a *API) Create(obj view.Object) error {
	m := obj.Metadata()
	if a.State.Taken(obj) {
		return fmt.Errorf("%s %q already exists", obj.Kind(), m.Name)
	}
	if namespace := view.Get[*view.Namespace](&a.State, view.Key{Name: m.Namespace}); namespace != nil && namespace.Deleting {
		return fmt.Errorf("unable to create new content in namespace %s because it is being terminated", m.Namespace)
	}
	if err := a.admit(Request[view.Object]{Object: obj}); err != nil {
		return err
	}
	m.Created = a.Now()
	a.Event(obj, "Created", "")
	a.Restore(obj)
	return nil
}

// Restore stores obj as it is, with its status and its age, as when a trial starts from a dump.
func (a *API) Restore(obj view.Object) {
	a.State.Add(obj)
	a.checkLimits(obj)
	a.Changed(obj, Added)
	if owner := obj.Metadata().Owner; owner != nil && owner.Metadata().Gone {
		a.garbage.Add(owner)
	}
}

func (a *API) checkLimits(obj view.Object) {
	at := obj.Metadata().Source
	var err *input.Error
	if a.State.Pods.Pending+a.State.Pods.Running > spec.MaxPods {
		err = at.Errorf("the trial is past the limit of %d live pods", spec.MaxPods)
	} else if view.Count[*view.Node](&a.State) > spec.MaxNodes {
		err = at.Errorf("the trial is past the limit of %d nodes", spec.MaxNodes)
	}
	if err != nil {
		a.Abort(err.WithMend("simulate a smaller cluster"))
	}
}

// Update is a user's write: it admits next and gives live its spec, labels and annotations.
// A controller changes an object in place instead, and calls Changed.
func (a *API) Update(live, next view.Object, touches func(path string) bool) error {
	if err := a.admit(Request[view.Object]{Object: next, Old: live, Touches: touches}); err != nil {
		return err
	}
	view.Adopt(live, next)
	a.Event(live, "Updated", "")
	a.Changed(live, SpecChanged)
	if touches("metadata.finalizers") {
		a.SetFinalizers(live, next.Metadata().Finalizers)
	}
	return nil
}
