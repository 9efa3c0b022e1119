// Package check holds the simulator to account: what must be true at every instant, the facts by which
// a state is compared with a recording, and random scenarios to try both on.
package check

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

// Target returns a target that tests the invariants after every instant in which anything changed.
// One that is broken breaks the trial.
func Target(target trial.Target) trial.Target { return checkedTarget{target} }

type checkedTarget struct{ trial.Target }

type checkedWorld struct {
	trial.World
	// submitted is the size of each piece of Ray's work when it was first seen.
	submitted map[*view.Work]int
}

func (t checkedTarget) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	world, err := t.Target.Open(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	return &checkedWorld{world, map[*view.Work]int{}}, nil
}

func (w *checkedWorld) Advance(ctx context.Context, until time.Duration, watching bool) error {
	for {
		err := w.World.Advance(ctx, until, true)
		if err != nil {
			return err
		}
		state := w.View()
		err = errors.Join(podsAreCounted(state), nodesAreBooked(state), w.workAddsUp(state))
		if err != nil {
			return fmt.Errorf("at %v: %w", state.Now, err)
		}
		if watching || state.Now >= until {
			return nil
		}
	}
}

func podsAreCounted(state *view.State) error {
	var counts view.PodCounts
	for pod := range view.All[*view.Pod](state) {
		switch pod.Status.Phase {
		case view.PodPending:
			counts.Pending++
		case view.PodRunning:
			counts.Running++
		}
	}
	if counts != state.Pods {
		return fmt.Errorf("the pods are %+v, but are counted as %+v", counts, state.Pods)
	}
	return nil
}

// nodesAreBooked lets a pod be bound to a full node, as two schedulers may do, so long as it does not run there.
func nodesAreBooked(state *view.State) error {
	bound, running := map[*view.Node]*view.Resources{}, map[*view.Node]*view.Resources{}
	for pod := range view.All[*view.Pod](state) {
		node := pod.Status.Node
		if node == nil || pod.Ended() {
			continue
		}
		if bound[node] == nil {
			bound[node], running[node] = &view.Resources{}, &view.Resources{}
		}
		bound[node].AddTimes(pod.Spec.Requests, 1)
		if pod.Status.Phase == view.PodRunning {
			running[node].AddTimes(pod.Spec.Requests, 1)
		}
	}
	for node, requested := range bound {
		if !requested.Equal(node.Status.Requested) {
			return fmt.Errorf("node %s holds %+v, and is booked for %+v", node.Name, *requested, node.Status.Requested)
		}
		for name, amount := range running[node].All() {
			if amount > node.Spec.Allocatable.Get(name) {
				return fmt.Errorf("node %s runs %d %s of %d", node.Name, amount, name, node.Spec.Allocatable.Get(name))
			}
		}
	}
	return nil
}

func (w *checkedWorld) workAddsUp(state *view.State) error {
	for _, work := range state.Work {
		total := work.Waiting + work.Delayed + work.Running + work.Finished + work.Lost + work.Stopped
		if _, seen := w.submitted[work]; !seen {
			w.submitted[work] = total
		}
		if total != w.submitted[work] || min(work.Waiting, work.Delayed, work.Running) < 0 {
			return fmt.Errorf("the work %+v does not add up to %d", *work, w.submitted[work])
		}
	}
	return nil
}
