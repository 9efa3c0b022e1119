package cluster

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// prepare makes a manifest into the object that is sent.
func (t *Target) prepare(step *spec.ApplyObject, r resource) (*object, error) {
	obj := &object{}
	if err := obj.UnmarshalJSON(step.Manifest.JSON()); err != nil {
		return nil, step.Manifest.Errorf("%s cannot be read: %s", step.Manifest, firstLine(err))
	}
	// What a dump says about its own cluster does not hold here.
	dumped := []string{"uid", "resourceVersion", "ownerReferences", "managedFields", "creationTimestamp", "generation", "namespace"}
	for _, field := range dumped {
		unstructured.RemoveNestedField(obj.Object, "metadata", field)
	}
	if obj.GetKind() != "Node" {
		delete(obj.Object, "status")
	}
	if r.namespaced {
		obj.SetNamespace(t.namespace(step.Manifest.Key.Namespace))
	}
	if step.Name != "" {
		obj.SetName(step.Name)
	}
	if step.Runtime > 0 {
		setText(obj, step.Runtime.String(), "metadata", "annotations", view.RuntimeAnnotation)
	}
	if _, launches := step.Manifest.Object.(view.NodeSource); launches && t.lab != nil {
		// The API server refuses what this cannot.
		_ = unstructured.SetNestedStringMap(obj.Object, lab.NodeClass, "spec", "template", "spec", "nodeClassRef")
	}
	t.stamp(obj)
	return obj, nil
}

func (w *world) apply(ctx context.Context, step *spec.ApplyObject) error {
	m := step.Manifest
	r, served := w.conn.resource(m.GVK)
	switch {
	case w.lab != nil && m.Mapping == nil && m.Refusal() == "" && !r.namespaced:
		return nil // As in the simulator. A webhook or an APIService would make the lab call out.
	case !served:
		return &view.Refusal{Object: m.String(), Message: fmt.Sprintf("no matches for kind %q in version %q", m.GVK.Kind, m.GVK.GroupVersion())}
	}
	obj, err := w.prepare(step, r)
	if err != nil {
		return err
	}
	if err := w.makeWay(ctx, m, r, obj); err != nil {
		return err
	}
	if leavesVolumes(m) {
		w.noteWritten(volumeClaims)
	}
	live, err := w.createOrMerge(ctx, m, r, obj)
	if err != nil {
		if step.Name != "" {
			return refusal(m.GVK.Kind+" "+step.Name, err)
		}
		return refusal(m.String(), err)
	}
	w.applied[live.GetUID()], w.inventory.ours[live.GetUID()] = obj, true
	w.inventory.sources[live.GetUID()] = m.Position
	return w.awaitWrite(ctx, live)
}

// leavesVolumes reports whether an object gets PersistentVolumeClaims that have the run's label, and no owner to go with.
func leavesVolumes(m *spec.Manifest) bool {
	return m.GVK.GroupKind().String() == "StatefulSet.apps" && m.Has("spec.volumeClaimTemplates")
}

// makeWay repeats the preflight's checks, since a variable may have changed what they saw.
func (w *world) makeWay(ctx context.Context, m *spec.Manifest, r resource, obj *object) error {
	if w.lab != nil {
		if !r.namespaced || w.inventory.has("Namespace", "", obj.GetNamespace()) {
			return nil
		}
		return refusal(m.String(), w.lab.EnsureNamespace(ctx, obj.GetNamespace()))
	}
	refused := w.checkScope(m, r)
	if refused != nil {
		return refused
	}
	var before *spec.Manifest
	if known := w.inventory.entries[w.inventory.names[nameOf(obj)]]; known != nil {
		if !w.inventory.owns(known.object) {
			return nameTaken(m, obj.GetName())
		}
		var err error
		before, err = spec.ManifestOf(known.object, w.scenario.Environment.Settings())
		if err != nil {
			return err
		}
	}
	return w.checkWrite(ctx, m, obj.GetName(), before)
}

func (w *world) createOrMerge(ctx context.Context, m *spec.Manifest, r resource, obj *object) (*object, error) {
	if obj.GetName() == "" {
		return w.create(ctx, r, obj)
	}
	live, err := w.conn.get(ctx, r, obj.GetNamespace(), obj.GetName())
	switch {
	case apierrors.IsNotFound(err):
		live, err = w.create(ctx, r, obj)
		if apierrors.IsAlreadyExists(err) {
			return nil, nameTaken(m, obj.GetName())
		}
		return live, err
	case err != nil:
		return nil, err
	case w.lab == nil && !w.inventory.owns(live):
		return nil, nameTaken(m, obj.GetName())
	}
	return w.update(ctx, r, live, func(live *object) (types.PatchType, []byte, error) {
		return threeWay(w.applied[live.GetUID()], obj, live, true)
	})
}

func (w *world) create(ctx context.Context, r resource, obj *object) (*object, error) {
	// Noted first, since the object may come to exist though the reply never arrives.
	w.noteWritten(r)
	// An interrupt lets the request finish, or the object could appear after clean-up has looked for it.
	ctx, cancel := w.conn.request(context.WithoutCancel(ctx))
	defer cancel()
	return w.conn.client(r, obj.GetNamespace()).Create(ctx, obj, metav1.CreateOptions{FieldValidation: metav1.FieldValidationStrict})
}

func (w *world) noteWritten(r resource) {
	if !slices.Contains(w.written, r) {
		w.written = append(w.written, r)
	}
}
