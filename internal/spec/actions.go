package spec

import (
	"regexp"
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
	// Refused, if set, is the refusal that one of the objects must meet.
	Refused *Refused
}

// Refused expects the API server to refuse a write, with a message that matches.
type Refused struct{ *regexp.Regexp }

// ApplyObject is how the player hands one object of an Apply or an Arrivals to a target.
type ApplyObject struct {
	Manifest *Manifest
	// Name, if set, makes this a copy under that name.
	Name string
	// Runtime, if above 0, takes the place of the annotation raysim/runtime.
	Runtime time.Duration
	// MayRetire lets the simulator keep only the summary of such a copy, if it is a job, once it has ended.
	MayRetire bool
}

// Ref names an object.
type Ref struct {
	Kind view.Kind `json:"kind" want:"required"`
	Name string    `json:"name"`
	// Namespace may be left out: the default one is then tried first, and then the others.
	Namespace string `json:"namespace"`
}

// Find returns the object, or nil. A ticket, whose name is generated, also goes by that of its job.
func (r Ref) Find(state *view.State) view.Object {
	if obj := state.Lookup(r.Kind, r.FullName()); obj != nil {
		return obj
	}
	job := view.NamedAny[view.Queueable](state, r.FullName())
	if job != nil && view.TicketOf(job) != nil && view.TicketOf(job).Kind() == r.Kind {
		return view.TicketOf(job)
	}
	return nil
}

// FullName is "name" or "namespace/name".
func (r Ref) FullName() string { return view.Key{Namespace: r.Namespace, Name: r.Name}.String() }

func (r Ref) String() string { return string(r.Kind) + " " + r.FullName() }

// Patch sets fields of a live object.
type Patch struct {
	Ref
	Set     Assignments `json:"set" want:"required"`
	Refused *Refused    `json:"refused"`
}

// Delete deletes an object by name, or those that a selector matches.
type Delete struct {
	Ref
	Selector labels.Selector `json:"selector"`
	Owner    *Owner          `json:"owner"`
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
	state.NeedAll(del.Kind)
	for obj := range state.OfKind(del.Kind) {
		m := obj.Metadata()
		meant := (del.Namespace == "" || del.Namespace == m.Namespace) && del.Owner.owns(state, obj)
		if !m.Deleting && meant && del.Selector.Matches(view.LabelsOf(obj)) {
			matches = append(matches, obj)
		}
	}
	if del.Count == 0 {
		return matches
	}
	return random.Pick(stream, matches, del.Count)
}

// Complete ends the program of a Job or a RayJob, now.
type Complete struct {
	Ref
	// Outcome defaults to the job's annotation, and without that to success.
	Outcome view.Outcome `json:"outcome" oneOf:"succeeded failed stopped"`
}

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
