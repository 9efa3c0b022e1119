package cluster

import (
	"context"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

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
