package convert

import (
	"cmp"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/view"
)

// Rule refuses as a validation rule of a CRD does.
func (r *Review) Rule(holds bool, path *field.Path, message string) {
	if !holds {
		r.Refuse(field.Invalid(path, field.OmitValueType{}, message))
	}
}

// Between checks the length of a list.
func (r *Review) Between(path *field.Path, items, least, most int) {
	if items < least {
		r.Refuse(field.Required(path, ""))
	} else if items > most {
		r.Refuse(field.TooMany(path, items, most))
	}
}

// Once refuses a name that is empty or was seen before.
func (r *Review) Once(seen sets.Set[string], path *field.Path, name string) {
	if name == "" {
		r.Refuse(field.Required(path, ""))
	} else if seen.Has(name) {
		r.Refuse(field.Duplicate(path, name))
	}
	seen.Insert(name)
}

// Written reports whether the manifest has a field.
func (r *Review) Written(path *field.Path) bool { return r.written(path.String()) }

// Require refuses a struct that is written without some of its fields.
func (r *Review) Require(parent *field.Path, names ...string) {
	for _, name := range names {
		if r.Written(parent) && !r.Written(parent.Child(name)) {
			r.Refuse(field.Required(parent.Child(name), ""))
		}
	}
}

// AtLeast checks a number that may be left out.
func (r *Review) AtLeast(path *field.Path, value, least int32) {
	if value < least && r.Written(path) {
		r.Refuse(field.Invalid(path, value, fmt.Sprintf("%s in body should be greater than or equal to %d", path, least)))
	}
}

// CustomTemplate reads a template inside a custom resource, whose schema checks only the keys of its lists.
// Other faults show when pods are made.
func (r *Review) CustomTemplate(t *corev1.PodTemplateSpec, path *field.Path) view.Template {
	spec := path.Child("spec")
	r.Require(spec, "containers")
	r.checkContainerKeys(t.Spec.InitContainers, spec.Child("initContainers"))
	r.checkContainerKeys(t.Spec.Containers, spec.Child("containers"))
	checkKeys(r, t.Spec.Volumes, spec.Child("volumes"), "name", func(v corev1.Volume) string { return v.Name })
	return r.Template(t, path)
}

func (r *Review) checkContainerKeys(containers []corev1.Container, path *field.Path) {
	checkKeys(r, containers, path, "name", func(c corev1.Container) string { return c.Name })
	for i, c := range containers {
		at := path.Index(i)
		checkKeys(r, c.Env, at.Child("env"), "name", func(v corev1.EnvVar) string { return v.Name })
		checkKeys(r, c.Ports, at.Child("ports"), "containerPort", func(p corev1.ContainerPort) string {
			return fmt.Sprintf("%d/%s", p.ContainerPort, cmp.Or(p.Protocol, corev1.ProtocolTCP))
		})
		checkKeys(r, c.VolumeMounts, at.Child("volumeMounts"), "mountPath", func(m corev1.VolumeMount) string { return m.MountPath })
		for j := range c.VolumeMounts {
			r.Require(at.Child("volumeMounts").Index(j), "name")
		}
	}
}

// checkKeys holds a list of x-kubernetes-list-type map.
func checkKeys[T any](r *Review, items []T, path *field.Path, name string, keyOf func(T) string) {
	seen := sets.New[string]()
	for i, item := range items {
		r.Require(path.Index(i), name)
		key := keyOf(item)
		if seen.Has(key) {
			r.Refuse(field.Duplicate(path.Index(i), map[string]string{name: key}))
		}
		seen.Insert(key)
	}
}
