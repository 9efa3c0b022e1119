package view

import (
	"fmt"
	"time"
)

// Decision is what a controller did, or declined to do. It is reached from the objects that it concerns, and lives as long as
// they do. Like objects share one.
type Decision struct {
	At     time.Duration
	Reason Reason
	// Because is nil where a step, or nothing that is known, began it.
	Because *Decision
	// Observed means that it was read from a cluster, and not simulated.
	Observed bool

	depth uint8
}

// NewDecision cuts a long chain, so that nothing grows with the length of a trial.
func NewDecision(at time.Duration, reason Reason, because *Decision) *Decision {
	const deepest = 8
	d := &Decision{At: at, Reason: reason}
	if because != nil && because.depth < deepest {
		d.Because, d.depth = because, because.depth+1
	}
	return d
}

// Message is the controller's own text, or "" for no decision.
func (d *Decision) Message() string {
	if d == nil {
		return ""
	}
	return d.Reason.String()
}

// Reason holds the numbers behind a decision. It becomes the controller's own message only when somebody reads it.
type Reason interface{ fmt.Stringer }

// ReasonOf returns the reason of a decision, if there is one and it is a T.
func ReasonOf[T Reason](d *Decision) (reason T, found bool) {
	if d != nil {
		reason, found = d.Reason.(T)
	}
	return reason, found
}

// Text is a message of a real cluster's that no model has read. A cause quotes it whole.
type Text string

func (t Text) String() string { return string(t) }

// Loss is the reason for an end that the pod's owner did not ask for.
type Loss interface {
	Reason
	// PodReason is that of the pod's status or its DisruptionTarget condition, if it gets one.
	PodReason() string
}

// Preemption is the reason for an object's giving way to another.
type Preemption interface {
	Reason
	// Preemptor is the pod or the ticket that got the room, or nil if that is not known.
	Preemptor() Object
	// Deed words it from the preemptor's side, as in "it is admitted by evicting Job low".
	Deed(victim Object) string
}

// Refusal is a cluster's "no" to an action, such as a rejected object or one that is not found. It fails the step.
type Refusal struct {
	Object, Message string
	// Missing is the kind of an object that would have had to exist, if that is the reason.
	Missing Kind
	// NotFound means that the step names an object that is not there.
	NotFound bool
}

func (r *Refusal) Error() string { return r.Object + ": " + r.Message }

// Dangling is an error that comes of a name which points at nothing.
type Dangling interface {
	error
	// MissingKind is "" if the object exists after all.
	MissingKind() Kind
}
