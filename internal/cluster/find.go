package cluster

import (
	"cmp"
	"context"
	"fmt"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// resourceOf prefers the version that the scenario applied, since a patch's paths are written for that.
func (w *world) resourceOf(obj *object) resource {
	r, _ := w.conn.resource(cmp.Or(w.applied[obj.GetUID()], obj).GroupVersionKind())
	return r
}

// mine returns what the view's object stands for, if the run may change it.
func (w *world) mine(shown view.Object) *object {
	if shown == nil {
		return nil
	}
	if obj := w.projection.shown[shown].object; w.lab != nil || w.inventory.owns(obj) {
		return obj
	}
	return nil
}

// isStill reports whether a newer reading is of the same object, and the run may still change it.
func (w *world) isStill(known, live *object) bool {
	return live.GetUID() == known.GetUID() && (w.lab != nil || w.inventory.owns(live))
}

// aliased names the run's namespace as the view does.
func (t *Target) aliased(ref spec.Ref) spec.Ref {
	if t.lab == nil && ref.Namespace != "" {
		ref.Namespace = t.alias
	}
	return ref
}

func (t *Target) notFound(ref spec.Ref) error {
	refusal := &view.Refusal{Object: ref.String(), Message: "not found", NotFound: true}
	if t.lab == nil {
		refusal.Message += " among this run's objects, and raysim changes no others"
	}
	return refusal
}

// find reads the latest version of the object that a step names.
func (w *world) find(ctx context.Context, ref spec.Ref) (resource, *object, error) {
	known := w.mine(w.aliased(ref).Find(w.state))
	if known == nil {
		return resource{}, nil, w.notFound(ref)
	}
	r := w.resourceOf(known)
	live, err := w.conn.get(ctx, r, known.GetNamespace(), known.GetName())
	if apierrors.IsNotFound(err) || err == nil && !w.isStill(known, live) {
		return r, nil, w.notFound(ref)
	}
	return r, live, err
}

// awaitWrite returns once the view shows a write, so that the next step cannot be judged on what was there before.
func (w *world) awaitWrite(ctx context.Context, written *object) error {
	mapping := all.Kinds.Find(written.GetAPIVersion(), written.GetKind())
	if mapping == nil || !w.watches(mapping.Kind) {
		return nil
	}
	return w.await(ctx, func() error {
		if w.inventory.hasSeen(written) {
			return nil
		}
		return fmt.Errorf("no watch has shown %s %s as it was written", written.GetKind(), written.GetName())
	})
}
