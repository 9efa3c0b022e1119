// Package diagnose follows a symptom down to its root cause. It walks the decisions that controllers left on the objects,
// and decides nothing itself. It reads only the view, so both targets give the same answer.
package diagnose

import (
	"reflect"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Reason is a view.Reason that can be put in our own words. It may look things up, but never chooses again.
type Reason interface {
	view.Reason
	// Tell adds links for an object that carries the decision, and goes on to whatever that waits for.
	// The subject is nil for the End of an object that is gone.
	Tell(q *Inquiry, subject view.Object)
}

// Explainer is what one component can say where no decision speaks. Each may be nil, and passes by adding no link.
type Explainer struct {
	// Answer explains an expectation's value.
	Answer func(*Inquiry, Question)
	// Stuck says what an object other than a pod waits for, and Held why the component leaves its finalizer on one.
	Stuck, Held func(*Inquiry, view.Object)
	// Work says why tasks, actors or a placement group have not ended.
	Work func(*Inquiry, *view.Work)
	// Suspended says who holds an object back.
	Suspended func(*Inquiry, view.Queueable)
	// Untried speaks for a scheduler of a pod that it has not judged, and NoNode says why no node is added for a pod.
	Untried, NoNode func(*Inquiry, *view.Pod)
	// Outdated says how a gang has fallen behind its owner.
	Outdated func(*Inquiry, view.Gang)
	// Besides adds no link, but offers changes for what it sees in the way of something.
	Besides func(*Inquiry)
}

// Inquiry builds one chain.
type Inquiry struct {
	Case
	Chain
	// Who is how the chain speaks of the pod that it is at, since the name may be generated.
	Who string

	// subject is the object that the chain is at, or nil. Its manifest is where a loss of its pods is mended.
	subject view.Object
}

// Tell adds a decision about an object, and then how it came about. It reports whether that gave any link.
func (q *Inquiry) Tell(d *view.Decision, subject view.Object) bool {
	before := len(q.Links)
	for ; d != nil; d = d.Because {
		q.Observed = q.Observed || d.Observed
		if reason, known := d.Reason.(Reason); known {
			reason.Tell(q, subject)
		} else {
			q.Add(unread, "its controller says: %s", d.Reason)
		}
	}
	return len(q.Links) > before
}

// ask goes through the components until one has added a link, and reports whether any did.
func (q *Inquiry) ask(question func(*Explainer)) bool {
	before := len(q.Links)
	for i := 0; i < len(q.Explainers) && len(q.Links) == before; i++ {
		question(&q.Explainers[i])
	}
	return len(q.Links) > before
}

func askAbout[T any](q *Inquiry, subject T, hook func(*Explainer) func(*Inquiry, T)) bool {
	return q.ask(func(e *Explainer) {
		if explain := hook(e); explain != nil {
			explain(q, subject)
		}
	})
}

// Follow goes on to an object, and reports whether anything is in its way.
func (q *Inquiry) Follow(obj view.Object) bool {
	q.about(obj)
	if pod, ok := obj.(*view.Pod); ok {
		before := len(q.Links)
		q.Pod(pod, "the pod")
		return len(q.Links) > before
	}
	if obj.Metadata().Held() {
		q.held(obj, "the "+string(obj.Kind()))
		return true
	}
	return askAbout(q, obj, func(e *Explainer) func(*Inquiry, view.Object) { return e.Stuck })
}

// held explains an object that a finalizer keeps. Where a model owns that, it says what it waits for.
func (q *Inquiry) held(obj view.Object, who string) {
	m := obj.Metadata()
	q.Add(finalizerHolds, "%s has been deleted, and the finalizer %s keeps it", who, ListOf(m.Finalizers))
	told := askAbout(q, obj, func(e *Explainer) func(*Inquiry, view.Object) { return e.Held })
	if told {
		return
	}
	q.Mend(fix.Field("metadata.finalizers", "null", fix.Drastic))
	q.Advice = "see that the controller which owns the finalizer runs, or remove it from metadata.finalizers"
	if m.DeletedAt <= 0 && m.DeletedAt > -time.Minute {
		q.Doubt = "that was only just asked for, so its controller may yet remove it"
	}
}

// Within is Follow for an object that the chain has not named yet.
func (q *Inquiry) Within(obj view.Object) {
	first := len(q.Links)
	q.Follow(obj)
	if len(q.Links) > first {
		q.Links[first] = view.Describe(obj) + ": " + q.Links[first]
	}
}

// Suspended explains an object that is suspended.
func (q *Inquiry) Suspended(obj view.Queueable) {
	q.Add(Suspended, "the %s is suspended", obj.Kind())
	held := askAbout(q, obj, func(e *Explainer) func(*Inquiry, view.Queueable) { return e.Suspended })
	if !held {
		q.Offer(fix.On(obj, unsuspend))
	}
}

func unsuspend(_ fix.Scene, m *spec.Manifest) []fix.Change {
	return []fix.Change{fix.Set(m, "spec.suspend", "false", "set suspend to false")}
}

// NoNode goes on from a pod that found no node to why none is added for it.
func (q *Inquiry) NoNode(pod *view.Pod) {
	if !pod.Bound() && !pod.Gone {
		askAbout(q, pod, func(e *Explainer) func(*Inquiry, *view.Pod) { return e.NoNode })
	}
}

// Outdated goes on to how a gang has fallen behind its owner, and reports whether it has.
func (q *Inquiry) Outdated(gang view.Gang) bool {
	return askAbout(q, gang, func(e *Explainer) func(*Inquiry, view.Gang) { return e.Outdated })
}

// Rejection returns the refusal of an object that is missing for that reason, or nil.
func (q *Inquiry) Rejection(kind view.Kind, name string) *metrics.Rejection {
	i := slices.IndexFunc(q.Rejected, func(r metrics.Rejection) bool { return r.Object == string(kind)+" "+name })
	if i < 0 {
		return nil
	}
	return &q.Rejected[i]
}

// Missing says that an object is not there, and what may have become of it.
func (q *Inquiry) Missing(kind view.Kind, name string) {
	if rejection := q.Rejection(kind, name); rejection != nil {
		q.Add(rejected, "%s was rejected", rejection.Object)
		q.Quote = rejection.Message
		return
	}
	var names []string
	for obj := range q.State.OfKind(kind) {
		names = append(names, view.ShortName(obj))
	}
	q.Absent = []view.Kind{kind}
	if nearest := input.Nearest(name, names); nearest != "" {
		q.Mend(fix.Respell(name, nearest))
		q.Add(MissingObject, "there is no %s %s, but there is %s", kind, name, nearest)
	} else {
		q.Add(MissingObject, "there is no %s %s", kind, name)
	}
}

// Once works something out a single time, however many objects of one state are explained.
func Once[T any](q *Inquiry, compute func(*Inquiry) T) T {
	key := reflect.TypeFor[T]()
	if q.known[key] == nil {
		q.known[key] = compute(q)
	}
	return q.known[key].(T)
}

// Deleted is the reason for a deletion that an object's owner, or a step, has asked for. It is a whole clause.
type Deleted string

func (d Deleted) String() string { return string(d) }

// Tell implements Reason.
func (d Deleted) Tell(q *Inquiry, _ view.Object) { q.Add(deleted, "%s", d) }

// taken is Deleted for a pod whose owner still wants it.
type taken struct {
	Deleted
	// Status is the pod's reason, if it gets one.
	Status string
}

// What steps do, on any target.
var (
	DeletedByStep = taken{Deleted: "a step deleted it"}
	EndedByStep   = Deleted("a step ended it")
	FailedByStep  = taken{Deleted: "a step failed it", Status: "Evicted"}
)

// PodReason implements view.Loss.
func (t taken) PodReason() string { return t.Status }
