// Package convert maps Kubernetes API objects to the view's objects and back. On the way in it makes
// the checks that the API server makes without looking at other objects, and notes what is not modelled.
package convert

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/rules"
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
	// New returns an empty object to decode into.
	New func() APIObject

	compile func(APIObject, *Review) view.Object
	restore func(APIObject, view.Object, *restorer)
	export  func(view.Object, *view.State) APIObject
}

// kind is a Mapping as the file for a kind writes it.
type kind[A APIObject, V view.Object] struct {
	apiVersion, name, resource string
	clusterScoped              bool
	// compile gives the spec and a new object's status. The metadata is filled in for it.
	compile func(A, *Review) V
	// restore reads the status of an object that was stored. It may be nil.
	restore func(A, V, *restorer)
	// export gives the spec and the status. It is nil for all versions of a kind but one.
	export func(V, *view.State) A
}

func define[T any, A interface {
	*T
	APIObject
}, V view.Object](k kind[A, V]) *Mapping {
	var none V
	m := &Mapping{
		GVK:      schema.FromAPIVersionAndKind(k.apiVersion, k.name),
		Resource: k.resource, ClusterScoped: k.clusterScoped, Kind: none.Kind(),
		New:     func() APIObject { return A(new(T)) },
		compile: func(obj APIObject, r *Review) view.Object { return k.compile(obj.(A), r) },
	}
	if k.restore != nil {
		m.restore = func(obj APIObject, into view.Object, r *restorer) { k.restore(obj.(A), into.(V), r) }
	}
	if k.export != nil {
		m.export = func(obj view.Object, state *view.State) APIObject { return k.export(obj.(V), state) }
	}
	return m
}

// Mappings lists every kind that is modelled. The preferred version of a kind comes first.
var Mappings = sync.OnceValue(func() []*Mapping {
	return slices.Concat(
		coreKinds(),
		policyKinds(),
		workloadKinds(),
		rayKinds(),
		volcanoKinds(),
		kueueKinds(),
	)
})

// Find returns the mapping for an object's apiVersion and kind, or nil.
func Find(apiVersion, kind string) *Mapping {
	gvk := schema.FromAPIVersionAndKind(apiVersion, kind)
	for _, m := range Mappings() {
		if m.GVK == gvk {
			return m
		}
	}
	return nil
}

// Of returns the preferred mapping of a view kind, or nil.
func Of(kind view.Kind) *Mapping {
	for _, m := range Mappings() {
		if m.Kind == kind && m.export != nil {
			return m
		}
	}
	return nil
}

// Settings are the parts of an environment that decide how an object reads.
type Settings struct {
	rules.Versions
	// KubeRayGates are the operator's feature gates that are on, beyond the default ones.
	KubeRayGates []string
}

// Review collects what is wrong with one object, and what of it is not modelled.
type Review struct {
	Settings
	// Faults make the API server refuse the object.
	Faults field.ErrorList
	// Unmodelled are the fields that change behaviour on a real cluster, but not here.
	Unmodelled []Remark
	// Unusable are what a cluster would take but raysim cannot: a fault in one of its own annotations, or a size past its limits.
	Unusable []Remark
}

// Remark is a sentence about one field.
type Remark struct{ Path, Text string }

func (r *Review) refuse(faults ...*field.Error) { r.Faults = append(r.Faults, faults...) }

// unmodelled notes a field if it is in use. The consequence says what the simulator does instead.
func (r *Review) unmodelled(inUse bool, path *field.Path, consequence string) {
	if inUse {
		r.Unmodelled = append(r.Unmodelled, Remark{path.String(), fmt.Sprintf("%s is not modelled: %s", path, consequence)})
	}
}

func (r *Review) notNegative(path *field.Path, value int) int {
	r.refuse(apivalidation.ValidateNonnegativeField(int64(value), path)...)
	return value
}

// podCount checks the number of pods that one object asks for.
func (r *Review) podCount(path *field.Path, count int) int {
	if count > view.MaxPods {
		r.Unusable = append(r.Unusable, Remark{path.String(), fmt.Sprintf("%s asks for %d pods, past the limit of %d live pods", path, count, view.MaxPods)})
	}
	return r.notNegative(path, count)
}

// runtime reads the annotation that says how long an object runs.
func (r *Review) runtime(obj metav1.Object) time.Duration {
	text, set := obj.GetAnnotations()[view.RuntimeAnnotation]
	if !set {
		return view.Never
	}
	runtime, err := rules.ParseDuration(text)
	if err != nil {
		path := metadataPath.Child("annotations").Key(view.RuntimeAnnotation)
		r.Unusable = append(r.Unusable, Remark{path.String(), fmt.Sprintf("the annotation %s: %v", view.RuntimeAnnotation, err)})
	}
	return runtime
}

var (
	metadataPath = field.NewPath("metadata")
	specPath     = field.NewPath("spec")
)

// Compile converts an object as it is written in a manifest. The result is whole even if the review has faults.
// It may keep and default obj, which must not change afterwards.
func (m *Mapping) Compile(obj APIObject, settings Settings) (view.Object, *Review) {
	review := &Review{Settings: settings}
	key := view.Key{Name: obj.GetName()}
	if !m.ClusterScoped {
		if key.Namespace = obj.GetNamespace(); key.Namespace == "" {
			key.Namespace = view.DefaultNamespace
		}
	}
	review.checkMeta(obj, key)
	review.checkQueueing(obj, m.Kind)
	compiled := m.compile(obj, review)
	meta := compiled.Metadata()
	meta.Key, meta.Labels, meta.Annotations = key, obj.GetLabels(), obj.GetAnnotations()
	return compiled, review
}

func (r *Review) checkMeta(obj metav1.Object, key view.Key) {
	if key.Name == "" && obj.GetGenerateName() == "" {
		r.refuse(field.Required(metadataPath.Child("name"), "name or generateName is required"))
	}
	check := func(name, value string, rule apivalidation.ValidateNameFunc, prefix bool) {
		if reasons := rule(value, prefix); value != "" && len(reasons) > 0 {
			// The regular expression that follows helps nobody.
			reason, _, _ := strings.Cut(reasons[0], " (e.g.")
			r.refuse(field.Invalid(metadataPath.Child(name), value, reason))
		}
	}
	check("name", key.Name, apivalidation.NameIsDNSSubdomain, false)
	check("generateName", obj.GetGenerateName(), apivalidation.NameIsDNSSubdomain, true)
	check("namespace", key.Namespace, apivalidation.NameIsDNSLabel, false)
	r.refuse(rules.ValidateLabels(obj.GetLabels(), metadataPath.Child("labels"))...)
	r.unmodelled(len(obj.GetFinalizers()) > 0 && obj.GetUID() == "", metadataPath.Child("finalizers"), "deletion does not wait for them")
}

// seconds is view.Never for a field that is not set.
func seconds[T int32 | int64](value *T) time.Duration {
	const century = 100 * 365 * 24 * 3600
	if value == nil {
		return view.Never
	}
	return time.Duration(min(int64(*value), century)) * time.Second
}

// inSeconds is the inverse of seconds.
func inSeconds[T int32 | int64](d time.Duration) *T {
	if d == view.Never {
		return nil
	}
	return new(T(d / time.Second))
}
