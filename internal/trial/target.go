// Package trial plays a scenario's steps on a target, judges its expectations, and repeats that over seeds.
// It imports neither target and reads no clock.
package trial

import (
	"context"
	"io"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Target is somewhere that one scenario can be played.
type Target interface {
	// Open returns a fresh world with the scenario's environment, at time 0.
	Open(ctx context.Context, seed uint64, record Recorder) (World, error)
}

// Recorder takes the events of a trial's timeline. It is nil when nobody will read them.
type Recorder func(metrics.Event)

// World is one trial's cluster. An error that is neither a *view.Refusal nor an *input.Error breaks the trial.
type World interface {
	// Start begins an action without waiting for its effects. The player itself handles the steps that only
	// wait, judge or repeat, so a world sees *spec.ApplyObject, Patch, Delete, Complete, Tasks, Actors,
	// PlacementGroup, RequestResources, Load, Stop, Restart, EndContainer, Fail and Drain, the last two with their node drawn.
	// Whatever else the action leaves to chance comes from draws.
	Start(ctx context.Context, action spec.Action, draws random.Stream) error
	// Advance lets time pass up to until. If watching, it returns as soon as the view has changed.
	Advance(ctx context.Context, until time.Duration, watching bool) error
	// View is the state now. It is valid until the next call of Start or Advance.
	View() *view.State
	// Measure returns the figures so far that cannot be read from the view.
	Measure() []metrics.Measurement
	// Export writes the objects as `kubectl get -o json` would.
	Export(w io.Writer) error
	// Close removes whatever the trial made.
	Close() error
}

// Assuming is a Target or a World whose figures rest on defaults. A World is asked at the end of its trial.
type Assuming interface{ Assumptions() []metrics.Assumption }

// EffortOf counts a simulated world's events so far. A search bounds itself by those, as by a clock it would not give the same answer twice.
func EffortOf(world World) uint64 {
	if metered, counts := world.(interface{ Effort() uint64 }); counts {
		return metered.Effort()
	}
	return 0
}
