// Package convert maps Kubernetes API objects to the view's objects and back. On the way in it makes
// the checks that the API server makes without looking at other objects, and notes what is not modelled.
// It has no kind of its own: the models bring those.
package convert

import (
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/raysim/raysim/internal/view"
)

// APIObject is a pointer to an upstream API type.
type APIObject interface {
	metav1.Object
	runtime.Object
}

// Mapping ties one version of one API kind to a kind of the view.
type Mapping struct {
	GVK schema.GroupVersionKind
	// Resource is the plural name in the API's paths.
	Resource      string
	ClusterScoped bool
	Kind          view.Kind
	// Nil is a nil pointer of the view's type, which shows its interfaces.
	Nil view.Object
	// Scheduler is the batch scheduler under which a step means this kind, where several have its name.
	Scheduler string
	// PodsAsMade gives the pods of a Ray group, with what the operator adds.
	PodsAsMade func(view.PodOwner, view.PodSet, Settings) *view.PodSpec
	// New returns an empty object to decode into.
	New func() APIObject
	// Trim, if set, takes from a stored object what only takes room.
	Trim func(APIObject)

	shown   []string
	compile func(APIObject, *Review) view.Object
	restore func(APIObject, view.Object, *Restorer)
	export  func(view.Object, *view.State) APIObject
}

// Kind is a Mapping as a model writes it.
type Kind[A APIObject, V view.Object] struct {
	APIVersion, Name, Resource string
	ClusterScoped              bool
	// Scheduler is that of the Mapping.
	Scheduler string
	// Shown has the paths that Export gives as a cluster would, with spaces between: "spec", "status.phase", and
	// "status.conditions[Ready]" or "events[Scheduled]" for one type or reason. Of a condition that is its type, status and reason,
	// and with ".message" that too. An expression that reads another is not judged.
	Shown string

	// Compile gives the spec and a new object's status. The metadata is filled in for it.
	Compile func(A, *Review) V
	// Restore reads the status of an object that was stored. It may be nil.
	Restore func(A, V, *Restorer)
	// Trim drops the parts of a status that nothing reads, for a kind of which a dump has very many. It may be nil.
	Trim func(A)
	// Export gives the spec and the status. It is nil for all versions of a kind but one.
	Export func(V, *view.State) A
}

// Define erases the types of a kind.
func Define[T any, A interface {
	*T
	APIObject
}, V view.Object](k Kind[A, V]) *Mapping {
	var none V
	m := &Mapping{
		GVK:      schema.FromAPIVersionAndKind(k.APIVersion, k.Name),
		Resource: k.Resource, ClusterScoped: k.ClusterScoped, Kind: none.Kind(), Nil: none, Scheduler: k.Scheduler,
		shown:   strings.Fields(shownOfAll + k.Shown),
		New:     func() APIObject { return A(new(T)) },
		compile: func(obj APIObject, r *Review) view.Object { return k.Compile(obj.(A), r) },
	}
	if k.Restore != nil {
		m.restore = func(obj APIObject, into view.Object, r *Restorer) { k.Restore(obj.(A), into.(V), r) }
	}
	if k.Trim != nil {
		m.Trim = func(obj APIObject) { k.Trim(obj.(A)) }
	}
	if k.Export != nil {
		m.export = func(obj view.Object, state *view.State) APIObject { return k.Export(obj.(V), state) }
	}
	return m
}

const shownOfAll = "apiVersion kind metadata.name metadata.generateName metadata.namespace metadata.uid metadata.labels " +
	"metadata.annotations metadata.finalizers metadata.ownerReferences metadata.creationTimestamp metadata.deletionTimestamp "

var conditionField = regexp.MustCompile(`^(.*\.conditions(?:\[.*\])?)\.(\w+)$`)

// Shows reports whether the simulator gives a path as a cluster would. One that only leads to such a path counts too.
func (m *Mapping) Shows(path string) bool {
	below := func(path, parent string) bool {
		rest, found := strings.CutPrefix(path, parent)
		return found && (rest == "" || rest[0] == '.' || rest[0] == '[')
	}
	if field := conditionField.FindStringSubmatch(path); field != nil {
		return slices.Contains(m.shown, path) || slices.Contains([]string{"type", "status", "reason"}, field[2]) && m.Shows(field[1])
	}
	return slices.ContainsFunc(m.shown, func(shown string) bool {
		list, _, ofOne := strings.Cut(shown, "[")
		return below(path, shown) || below(shown, path) || ofOne && strings.HasPrefix(path, list+".")
	})
}

// Compile converts an object as it is written in a manifest. The result is whole even if the review has faults.
// It may keep and default obj, which must not change afterwards. Written tells a field that was left out from its zero value.
func (m *Mapping) Compile(obj APIObject, settings Settings, written func(path string) bool) (view.Object, *Review) {
	review := &Review{Settings: settings, written: written}
	key := view.Key{Name: obj.GetName()}
	if !m.ClusterScoped {
		key.Namespace = obj.GetNamespace()
		if key.Namespace == "" {
			key.Namespace = view.DefaultNamespace
		}
	}
	review.checkMeta(obj, key)
	compiled := m.compile(obj, review)
	meta := compiled.Metadata()
	meta.Key, meta.Labels, meta.Annotations = key, obj.GetLabels(), obj.GetAnnotations()
	meta.Finalizers = settings.Kinds.holding(obj.GetFinalizers())
	for _, look := range settings.Kinds.reviews {
		look(review, obj, compiled)
	}
	return compiled, review
}

// Seconds is view.Never for a field that is not set.
func Seconds[T int32 | int64](value *T) time.Duration {
	const century = 100 * 365 * 24 * 3600
	if value == nil {
		return view.Never
	}
	return time.Duration(min(int64(*value), century)) * time.Second
}

// InSeconds is the inverse of Seconds.
func InSeconds[T int32 | int64](d time.Duration) *T {
	if d == view.Never {
		return nil
	}
	return new(T(d / time.Second))
}
