package httpload

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// NeedsNoCluster reports whether all that the scenario does is to send load to urls, wait and judge.
func NeedsNoCluster(scenario *spec.Scenario) bool {
	sends := false
	for _, step := range scenario.Steps {
		switch action := step.Action.(type) {
		case *spec.Wait, *spec.Expect, *spec.Require, *spec.Let, *spec.Await, *spec.Stop, *spec.Meanwhile:
		case *spec.Load:
			sends = action.URL != ""
			if !sends {
				return false
			}
		default:
			return false
		}
	}
	return sends
}

// Target plays a scenario that needs no cluster.
type Target struct {
	limits  Limits
	notices io.Writer
}

// NewTarget checks the scenario's loads against the limits.
func NewTarget(scenario *spec.Scenario, limits Limits, notices io.Writer) (*Target, error) {
	return &Target{limits, notices}, limits.Check(scenario)
}

// Open implements trial.Target.
func (t *Target) Open(_ context.Context, seed uint64, _ trial.Recorder) (trial.World, error) {
	w := &world{origin: time.Now(), wake: make(chan struct{}, 1)}
	notice := func(format string, args ...any) { fmt.Fprintf(t.notices, format+"\n", args...) }
	w.loads = NewSet(Options{Limits: t.limits, Seed: seed, Wake: w.signal, Notice: notice})
	return w, nil
}

type world struct {
	loads  *Set
	state  view.State
	origin time.Time
	wake   chan struct{}
}

func (w *world) signal() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *world) collect() (changed bool, err error) {
	w.state.Now = time.Since(w.origin)
	return w.loads.Collect(&w.state)
}

// Start implements trial.World.
func (w *world) Start(_ context.Context, action spec.Action, _ random.Stream) error {
	switch action := action.(type) {
	case *spec.Stop:
		w.loads.Stop(action.Name)
	case *spec.Load:
		if err := w.loads.Start(action, Route{}); err != nil {
			return err
		}
	default:
		return fmt.Errorf("a %s step needs a cluster", action.Verb())
	}
	_, err := w.collect()
	return err
}

// Advance implements trial.World.
func (w *world) Advance(ctx context.Context, until time.Duration, watching bool) error {
	for {
		changed, err := w.collect()
		if err != nil || changed && watching || w.state.Now >= until {
			return err
		}
		select {
		case <-w.wake:
		case <-time.After(until - w.state.Now):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// View implements trial.World.
func (w *world) View() *view.State { return &w.state }

// Measure implements trial.World.
func (*world) Measure() []metrics.Measurement { return nil }

// Export implements trial.World.
func (*world) Export(to io.Writer) error { return convert.WriteList(to, nil) }

// Close implements trial.World.
func (w *world) Close() error {
	w.loads.Close()
	return nil
}
