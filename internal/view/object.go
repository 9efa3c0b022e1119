// Package view is the state of a cluster as both targets offer it to expectations and diagnosis.
//
// Objects are small typed structs with a Meta, a Spec and mostly a Status. Only the target that
// owns a State writes to it. Maps, slices and pointers in a Meta or a Spec are shared among
// objects and trials, so a writer replaces them and never changes them in place.
// Times are durations since the trial began, and negative for what a dump brought along.
package view

import (
	"iter"
	"math"
	"reflect"
	"time"

	"github.com/raysim/raysim/internal/input"
)

// Kind names a type of object.
type Kind string

// Object is a pointer to a kind of this package, or of a model.
type Object interface {
	Metadata() *Meta
	// Kind works on a nil pointer too.
	Kind() Kind
}

// Never is the time of something that has not happened, and the length of something that does not end.
const Never = time.Duration(math.MaxInt64)

// Key identifies an object within its kind. Namespace is empty for a cluster-scoped kind.
type Key struct{ Namespace, Name string }

func (k Key) String() string {
	if k.Namespace == "" {
		return k.Name
	}
	return k.Namespace + "/" + k.Name
}

// Meta is what every object has.
type Meta struct {
	Key
	Labels, Annotations map[string]string
	// Source is where the object, or the one that it was made from, was written.
	Source input.Position
	// Generated marks a name that differs from one trial to the next, and Unique one that is known to differ from all others so marked.
	Generated, Unique bool
	// OneOff marks a copy of a stream's, whose name comes only once. MayRetire lets such a job be retired when it has ended.
	OneOff, MayRetire bool
	// Deleting means that deletion was asked for; Gone, that the object has left its State.
	Deleting, Gone bool
	// UID rises in order of creation.
	UID     uint64
	Created time.Duration
	// Owner is the controlling owner. Set it before the object is added to a State.
	Owner Object
	// DeletedAt is when deletion was asked for. Finalizers then keep the object, until they are removed.
	DeletedAt  time.Duration
	Finalizers []string

	// Origin is the End of the pod that this one replaces, or why a controller wrote an object again. Waiting is why it does not get on, and End is why it
	// failed or was deleted. Each is nil until some controller has said.
	Origin, Waiting, End *Decision

	membership
}

// membership is an object's place in a State, which a copy does not have.
type membership struct {
	self       Object
	notes      notes
	links      [3]link
	dependents list
	sameHash   *Meta
	// tickets counts the dependents that are a Ticket.
	tickets int32
	indexed bool
}

// Metadata makes every struct that embeds a Meta an Object.
func (m *Meta) Metadata() *Meta { return m }

// Held reports whether an object has been deleted, and a finalizer keeps it.
func (m *Meta) Held() bool { return m.Deleting && !m.Gone && len(m.Finalizers) > 0 }

// Dependents lists the objects that m owns, oldest first. The loop may add and remove objects.
func (m *Meta) Dependents() iter.Seq[Object] { return m.dependents.all(amongSiblings) }

// Owned lists the objects of one kind that owner owns, oldest first.
func Owned[T Object](owner Object) iter.Seq[T] {
	return func(yield func(T) bool) {
		for obj := range owner.Metadata().Dependents() {
			if typed, ok := obj.(T); ok && !yield(typed) {
				return
			}
		}
	}
}

// Root is the owner at the top of obj's chain, which is what a user wrote.
func Root(obj Object) Object {
	for obj.Metadata().Owner != nil {
		obj = obj.Metadata().Owner
	}
	return obj
}

// Describe names an object as "Kind name", with the namespace if that is not the default one.
func Describe(obj Object) string {
	return string(obj.Kind()) + " " + ShortName(obj)
}

// DefaultNamespace holds the objects that name none.
const DefaultNamespace = "default"

// Copy returns a shallow copy of obj that belongs to no State.
func Copy[T Object](obj T) T {
	original := reflect.ValueOf(obj).Elem()
	duplicate := reflect.New(original.Type())
	duplicate.Elem().Set(original)
	result, _ := reflect.TypeAssert[T](duplicate)
	m := result.Metadata()
	m.membership, m.Unique = membership{}, false
	return result
}

// Adopt gives live the spec, labels and annotations of next, as an update does.
func Adopt(live, next Object) {
	if spec := reflect.ValueOf(live).Elem().FieldByName("Spec"); spec.IsValid() {
		spec.Set(reflect.ValueOf(next).Elem().FieldByName("Spec"))
	}
	to, from := live.Metadata(), next.Metadata()
	to.Labels, to.Annotations = from.Labels, from.Annotations
	if from.Source.File != "" {
		to.Source = from.Source
	}
}
