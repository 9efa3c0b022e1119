package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/util/retry"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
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

// setText leaves a mistyped parent as it is, for the API server to refuse.
func setText(obj *object, value string, path ...string) {
	if parent, found, _ := unstructured.NestedFieldNoCopy(obj.Object, path[:len(path)-1]...); found && parent == nil {
		unstructured.RemoveNestedField(obj.Object, path[:len(path)-1]...)
	}
	_ = unstructured.SetNestedField(obj.Object, value, path...)
}

// stamp labels an object as this run's.
func (t *Target) stamp(obj *object) {
	setText(obj, t.run, "metadata", "labels", runLabel)
	if t.lab != nil {
		return
	}
	setText(obj, starter(), "metadata", "labels", starterLabel)
	if obj.GetNamespace() == "" {
		setText(obj, t.options.Namespace, "metadata", "labels", homeLabel)
	}
	// These kinds adopt whatever their selector matches, and would take it along when they are deleted.
	selector, _, _ := unstructured.NestedMap(obj.Object, "spec", "selector")
	switch kind := obj.GroupVersionKind().GroupKind(); {
	case len(selector) == 0:
		return
	case kind.Group == "apps", kind.String() == "Job.batch":
		setText(obj, t.run, "spec", "selector", "matchLabels", runLabel)
	case kind.String() == "ReplicationController":
		setText(obj, t.run, "spec", "selector", runLabel)
	default:
		return
	}
	setText(obj, t.run, "spec", "template", "metadata", "labels", runLabel)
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

// threeWay is kubectl's patch from live to next, which also removes what last had and next has not.
// It applies only to this version of this object.
func threeWay(last, next, live *object, mergeLists bool) (types.PatchType, []byte, error) {
	next, live = next.DeepCopy(), live.DeepCopy()
	next.SetUID(live.GetUID())
	next.SetResourceVersion(live.GetResourceVersion())
	live.SetUID("")
	live.SetResourceVersion("")
	var documents [3][]byte
	for i, obj := range []*object{last, next, live} {
		if obj != nil {
			var err error
			documents[i], err = obj.MarshalJSON()
			if err != nil {
				return "", nil, err
			}
		}
	}
	builtIn, err := scheme.Scheme.New(next.GroupVersionKind())
	if !mergeLists || runtime.IsNotRegisteredError(err) {
		builtIn = nil
	}
	return spec.ThreeWayPatch(documents[0], documents[1], documents[2], builtIn)
}

var errReplaced = errors.New("another object has taken its name, or it has lost the run's label")

// differ makes the patch for an object as it is now.
type differ func(live *object) (types.PatchType, []byte, error)

// update patches an object, and starts over whenever a controller writes first.
func (w *world) update(ctx context.Context, r resource, live *object, diff differ) (result *object, err error) {
	if r == namespaces {
		w.noteWritten(r)
	}
	writesStatus := false
	send := func(subresource ...string) error {
		kind, patch, err := diff(live)
		if err != nil {
			return err
		}
		writesStatus = bytes.Contains(patch, []byte(`"status":`))
		return w.conn.call(ctx, func(ctx context.Context) error {
			options := metav1.PatchOptions{FieldValidation: metav1.FieldValidationStrict}
			result, err = w.conn.client(r, live.GetNamespace()).Patch(ctx, live.GetName(), kind, patch, options, subresource...)
			return err
		})
	}
	backoff := retry.DefaultBackoff
	backoff.Steps, backoff.Factor = 12, 1.6
	err = retry.RetryOnConflict(backoff, func() error {
		err := send()
		if err == nil && r == nodes && writesStatus {
			live = result // What a node offers is in its status, which no kubelet here would write.
			err = send("status")
		}
		if !apierrors.IsConflict(err) {
			return err
		}
		again, getErr := w.conn.get(ctx, r, live.GetNamespace(), live.GetName())
		if getErr != nil {
			return getErr
		}
		if !w.isStill(live, again) {
			return errReplaced
		}
		live = again
		return err
	})
	return result, err
}

func (w *world) patch(ctx context.Context, step *spec.Patch) error {
	r, live, err := w.find(ctx, step.Ref)
	if err != nil {
		return err
	}
	patched, err := w.update(ctx, r, live, func(live *object) (types.PatchType, []byte, error) {
		live.SetManagedFields(nil)
		m, err := spec.ManifestOf(live, w.scenario.Environment.Settings())
		if err != nil {
			return "", nil, err
		}
		update, err := m.Patch(step.Set)
		if err != nil {
			return "", nil, err
		}
		err = w.checkWrite(ctx, update.Manifest, "", m)
		if err != nil {
			return "", nil, err
		}
		next := &object{}
		if err := next.UnmarshalJSON(update.JSON()); err != nil {
			return "", nil, err
		}
		if w.applied[live.GetUID()] != nil {
			w.stamp(next)
		}
		next.SetOwnerReferences(live.GetOwnerReferences()) // They are how clean-up finds a descendant.
		return threeWay(live, next, live, false)
	})
	if err != nil {
		return refusal(step.Ref.String(), err)
	}
	return w.awaitWrite(ctx, patched)
}

func (w *world) delete(ctx context.Context, step *spec.Delete, draws random.Stream) error {
	aliased := *step
	aliased.Ref = w.aliased(step.Ref)
	var victims []*object
	for _, match := range aliased.Matches(w.state, &draws) {
		if obj := w.mine(match); obj != nil {
			victims = append(victims, obj)
		}
	}
	if len(victims) == 0 && step.Selector == nil {
		return w.notFound(step.Ref)
	}
	return w.remove(ctx, victims, diagnose.DeletedByStep, metav1.DeleteOptions{})
}

func (w *world) remove(ctx context.Context, victims []*object, why view.Loss, options metav1.DeleteOptions) error {
	options.PropagationPolicy = new(metav1.DeletePropagationBackground) // kubectl's, where the API would orphan a Job's pods.
	for _, victim := range victims {
		err := w.conn.delete(ctx, w.resourceOf(victim), victim, options)
		if err != nil {
			return refusal(victim.GetKind()+" "+victim.GetName(), err)
		}
		if known := w.inventory.entries[victim.GetUID()]; known != nil {
			known.taken = why
		}
	}
	return w.await(ctx, func() error {
		for _, victim := range victims {
			if known := w.inventory.entries[victim.GetUID()]; known != nil && known.object.GetDeletionTimestamp() == nil {
				return fmt.Errorf("no watch has shown the deletion of %s %s", victim.GetKind(), victim.GetName())
			}
		}
		return nil
	})
}

func refusal(name string, err error) error {
	if isRefusal(err) {
		return &view.Refusal{Object: name, Message: firstLine(err)}
	}
	return err
}
