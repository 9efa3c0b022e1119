package convert

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/view"
)

// Part is what one component knows of the API.
type Part struct {
	// Kinds has the preferred version of a kind first.
	Kinds []*Mapping
	// Fields has a table for each struct that its kinds bring.
	Fields Tables
	// InertKinds change no outcome, or only through a field that is not modelled. Each API group's are set apart by spaces.
	InertKinds map[string]string
	// Schemes add all kinds of its API groups, modelled or not.
	Schemes []func(*runtime.Scheme) error
	// Annotations are the domains of the annotations that it reads. Their values are no secrets.
	Annotations []string
	// Finalizers are those that it puts on objects and takes off again at once, so that the simulator can do without them.
	Finalizers []string
	// Implied lists the objects of a kind that it keeps for others, and that change nothing in the simulator.
	Implied func(view.Kind, *view.State) []view.Object
	// Review looks at each object of any kind, once it is compiled.
	Review func(*Review, APIObject, view.Object)
	// ObservePod reads a scheduler's message about a pod. It returns nil for one that is not its own.
	ObservePod func(pod *view.Pod, message string, r *Restorer) view.Reason
	// Observe reads what it has said of a stored object of another's kind.
	Observe func(APIObject, view.Object, *Restorer)
}

// Catalog is every kind that is modelled.
type Catalog struct {
	Mappings []*Mapping

	rows      map[reflect.Type]map[string]Row
	inert     sets.Set[schema.GroupKind]
	reviews   []func(*Review, APIObject, view.Object)
	observers []func(*view.Pod, string, *Restorer) view.Reason
	scheme    func() *runtime.Scheme
	parts     []Part
}

// NewCatalog joins the parts.
func NewCatalog(parts ...Part) *Catalog {
	c := &Catalog{rows: map[reflect.Type]map[string]Row{}, inert: sets.New[schema.GroupKind](), parts: parts}
	var schemes runtime.SchemeBuilder
	for _, part := range parts {
		c.Mappings, schemes = append(c.Mappings, part.Kinds...), append(schemes, part.Schemes...)
		for t, table := range part.Fields {
			c.rows[t] = table.rows()
		}
		for group, kinds := range part.InertKinds {
			for kind := range strings.FieldsSeq(kinds) {
				c.inert.Insert(schema.GroupKind{Group: group, Kind: kind})
			}
		}
		if part.Review != nil {
			c.reviews = append(c.reviews, part.Review)
		}
		if part.ObservePod != nil {
			c.observers = append(c.observers, part.ObservePod)
		}
	}
	c.scheme = sync.OnceValue(func() *runtime.Scheme {
		scheme := runtime.NewScheme()
		utilruntime.Must(schemes.AddToScheme(scheme))
		return scheme
	})
	return c
}

// Find returns the mapping for an object's apiVersion and kind, or nil.
func (c *Catalog) Find(apiVersion, kind string) *Mapping {
	gvk := schema.FromAPIVersionAndKind(apiVersion, kind)
	for _, m := range c.Mappings {
		if m.GVK == gvk {
			return m
		}
	}
	return nil
}

// Inert reports whether leaving out the objects of a kind changes no outcome.
func (c *Catalog) Inert(kind schema.GroupKind) bool { return c.inert.Has(kind) }

// Implied implements that of view.API.
func (c *Catalog) Implied(kind view.Kind, state *view.State) (objects []view.Object) {
	for _, part := range c.parts {
		if part.Implied != nil {
			objects = append(objects, part.Implied(kind, state)...)
		}
	}
	return objects
}

// holding leaves out the finalizers that keep nothing for long.
func (c *Catalog) holding(finalizers []string) []string {
	return slices.DeleteFunc(slices.Clone(finalizers), func(name string) bool {
		return slices.ContainsFunc(c.parts, func(part Part) bool { return slices.Contains(part.Finalizers, name) })
	})
}

// Named lists the preferred mappings of a kind as users name it. Two schedulers have a PodGroup.
func (c *Catalog) Named(name string) (found []*Mapping) {
	for _, m := range c.Mappings {
		names := []string{string(m.Kind), m.GVK.Kind, m.Resource}
		if c.Of(m.Kind) == m && slices.ContainsFunc(names, func(own string) bool { return strings.EqualFold(own, name) }) {
			found = append(found, m)
		}
	}
	return found
}

// Names lists the kinds that Named knows.
func (c *Catalog) Names() (names []string) {
	for _, m := range c.Mappings {
		if !slices.Contains(names, m.GVK.Kind) {
			names = append(names, m.GVK.Kind)
		}
	}
	return names
}

// Of returns the preferred mapping of a view kind, or nil.
func (c *Catalog) Of(kind view.Kind) *Mapping {
	for _, m := range c.Mappings {
		if m.Kind == kind && m.export != nil {
			return m
		}
	}
	return nil
}

// KindsWith lists the view's kinds that have an interface.
func KindsWith[T view.Object](c *Catalog) (kinds []view.Kind) {
	for _, m := range c.Mappings {
		if _, ok := m.Nil.(T); ok && !slices.Contains(kinds, m.Kind) {
			kinds = append(kinds, m.Kind)
		}
	}
	return kinds
}

// KindsOf lists all the kinds of an API version, modelled or not. It is empty for one that raysim does not know.
func (c *Catalog) KindsOf(version schema.GroupVersion) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.scheme().KnownTypes(version))), func(kind string) bool {
		object, _ := c.scheme().New(version.WithKind(kind)) // The kind is known.
		_, stored := object.(metav1.Object)
		return !stored
	})
}

// NewObject returns an empty object of a kind or, if raysim has no type for that, one that holds only metadata.
func (c *Catalog) NewObject(kind schema.GroupVersionKind) APIObject {
	empty, _ := c.scheme().New(kind)
	if object, known := empty.(APIObject); known {
		return object
	}
	return &metav1.PartialObjectMetadata{}
}
