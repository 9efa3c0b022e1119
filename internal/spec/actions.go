package spec

import (
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// Action is what a step does: a pointer to one of this package's step types.
type Action interface {
	// Verb is the step's key in a scenario.
	Verb() string
}

// Apply creates or updates objects, as `kubectl apply` does.
type Apply struct {
	Manifests Manifests
	// ContinueOnError reports a rejected object and goes on without it.
	ContinueOnError bool
}

// ApplyObject is how the player hands one object of an Apply or an Arrivals to a target.
type ApplyObject struct {
	Manifest *Manifest
	// Name, if set, makes this a copy under that name.
	Name string
	// Runtime, if above 0, takes the place of the annotation raysim/runtime.
	Runtime time.Duration
}

// Ref names an object.
type Ref struct {
	Kind view.Kind `json:"kind" want:"required"`
	Name string    `json:"name"`
	// Namespace may be left out: the default one is then tried first, and then the others.
	Namespace string `json:"namespace"`
}

// Find returns the object, or nil.
func (r Ref) Find(state *view.State) view.Object { return state.Lookup(r.Kind, r.FullName()) }

// FullName is "name" or "namespace/name".
func (r Ref) FullName() string { return view.Key{Namespace: r.Namespace, Name: r.Name}.String() }

func (r Ref) String() string { return string(r.Kind) + " " + r.FullName() }

// Patch sets fields of a live object.
type Patch struct {
	Ref
	Set Assignments `json:"set" want:"required"`
}

// Delete deletes an object by name, or those that a selector matches.
type Delete struct {
	Ref
	Selector labels.Selector `json:"selector"`
	// Count, if set, deletes only that many of the matches, drawn at random.
	Count int `json:"count" want:"positive"`
}

// Matches returns the objects to delete, and draws them from stream if there is a Count.
func (del *Delete) Matches(state *view.State, stream *random.Stream) []view.Object {
	var matches []view.Object
	if del.Selector == nil {
		if obj := del.Find(state); obj != nil {
			matches = append(matches, obj)
		}
		return matches
	}
	for obj := range state.OfKind(del.Kind) {
		m := obj.Metadata()
		if !m.Deleting && (del.Namespace == "" || del.Namespace == m.Namespace) && del.Selector.Matches(labels.Set(m.Labels)) {
			matches = append(matches, obj)
		}
	}
	if del.Count == 0 {
		return matches
	}
	return random.Pick(stream, matches, del.Count)
}

// Complete ends a Job or a RayJob well, now.
type Complete struct{ Ref }

// Wait lets time pass.
type Wait struct{ Duration random.Delay }

// Await waits until the named tasks, arrivals, faults or load have ended.
type Await struct {
	Name string `json:"name" want:"required"`
	// Within fails the trial if they have not ended by then.
	Within time.Duration `json:"within" want:"positive"`
}

// Stop ends the named work, arrivals, faults or load now.
type Stop struct{ Name string }

// Expression is CEL text and its place.
type Expression struct {
	Text string
	input.Position
}

// Expect fails the trial unless a condition holds.
type Expect struct {
	Name string     `json:"name"`
	That Expression `json:"that" want:"required"`
	// Within is the time by which it must become true, or by which the stretch of For must have ended.
	Within time.Duration `json:"within" want:"positive"`
	// For is how long it must stay true.
	For time.Duration `json:"for" want:"positive"`
}

// Require skips the trial unless a condition holds.
type Require struct{ Expect }

// Let gives names to values, for later steps to use as ${name}.
type Let struct{ Bindings []Binding }

// Binding is one name of a Let.
type Binding struct {
	Name  string
	Value Expression
}

// NodeChoice is one node by name, or one drawn at random from a pool or, if both are empty, from all.
type NodeChoice struct {
	Node string `json:"node"`
	Pool string `json:"pool"`
}

// Fail makes a node go silent, or loses a Ray cluster's head pod.
type Fail struct {
	NodeChoice
	// Head names the RayCluster, RayJob or RayService whose head pod is lost.
	Head string `json:"head"`
	// For is the time until the node is back. Without it, it never is.
	For random.Delay `json:"for" want:"positive"`
}

// Drain cordons a node and evicts its pods, within their disruption budgets.
type Drain struct {
	NodeChoice
	// For is the time until the node is uncordoned. Without it, it never is.
	For random.Delay `json:"for" want:"positive"`
}

// Faults repeats one fault at drawn intervals, and moves on at once.
type Faults struct {
	Name  string       `json:"name"`
	Every random.Delay `json:"every" want:"required positive"`
	// Count and Duration end the stream; with neither it runs until it is stopped.
	Count    int           `json:"count" want:"positive"`
	Duration time.Duration `json:"duration" want:"positive"`
	Fail     *Fail         `json:"fail"`
	Drain    *Drain        `json:"drain"`
	Delete   *Delete       `json:"delete"`
}

// Verb implements Action.
func (*Apply) Verb() string { return "apply" }

// Verb implements Action.
func (*ApplyObject) Verb() string { return "apply" }

// Verb implements Action.
func (*Patch) Verb() string { return "patch" }

// Verb implements Action.
func (*Delete) Verb() string { return "delete" }

// Verb implements Action.
func (*Complete) Verb() string { return "complete" }

// Verb implements Action.
func (*Wait) Verb() string { return "wait" }

// Verb implements Action.
func (*Await) Verb() string { return "await" }

// Verb implements Action.
func (*Stop) Verb() string { return "stop" }

// Verb implements Action.
func (*Expect) Verb() string { return "expect" }

// Verb implements Action.
func (*Require) Verb() string { return "require" }

// Verb implements Action.
func (*Let) Verb() string { return "let" }

// Verb implements Action.
func (*Fail) Verb() string { return "fail" }

// Verb implements Action.
func (*Drain) Verb() string { return "drain" }

// Verb implements Action.
func (*Faults) Verb() string { return "faults" }
