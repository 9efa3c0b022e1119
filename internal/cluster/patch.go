package cluster

import (
	"bytes"
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/util/retry"

	"github.com/raysim/raysim/internal/spec"
)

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
