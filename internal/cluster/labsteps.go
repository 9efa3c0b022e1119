package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// complete is the lab's alone: on a real cluster, a job's own code decides when it ends.
func (w *world) complete(ctx context.Context, step *spec.Complete) error {
	_, job, err := w.find(ctx, step.Ref)
	if err != nil {
		return err
	}
	w.lab.Complete(job.GetUID(), step.Outcome)
	return nil
}

// endContainer is the lab's alone too.
func (w *world) endContainer(ctx context.Context, step *spec.EndContainer) error {
	known := w.mine(view.Get[*view.Pod](w.state, step.Pod))
	w.lab.EndContainer(ctx, known.GetUID(), step.Container, step.Termination)
	if e := w.inventory.entries[known.GetUID()]; e != nil {
		return w.await(ctx, func() error {
			if e.object == known {
				return fmt.Errorf("no watch has shown the end of a container of pod %s", step.Pod.Name)
			}
			return nil
		})
	}
	return nil
}

func lengthOf(written random.Delay, draws random.Stream) time.Duration {
	if written.IsZero() {
		return view.Never
	}
	return written.Draw(&draws)
}

func (w *world) silence(step *spec.Fail, draws random.Stream) error {
	if !w.inventory.has("Node", "", step.Node) {
		return w.notFound(spec.Ref{Kind: "Node", Name: step.Node})
	}
	w.lab.Silence(w.life, step.Node, lengthOf(step.For, draws))
	return nil
}

func (w *world) drain(ctx context.Context, step *spec.Drain, draws random.Stream) error {
	ref := spec.Ref{Kind: "Node", Name: step.Node}
	err := w.lab.Drain(w.life, step.Node, lengthOf(step.For, draws))
	if err != nil {
		return refusal(ref.String(), err)
	}
	_, node, err := w.find(ctx, ref)
	if err != nil {
		return err
	}
	return w.awaitWrite(ctx, node)
}
