package sim

import (
	"context"
	"flag"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// digesting adds the digest of the events to a trial's figures, so that results are equal only if every event was.
type digesting struct{ trial.Target }

type digestingWorld struct{ *world }

func (t digesting) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	opened, err := t.Target.Open(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	return digestingWorld{opened.(*world)}, nil
}

func (w digestingWorld) Measure() []metrics.Measurement {
	digest := metrics.Measurement{Metric: metrics.Metric{Scope: metrics.ScopeTrial, Name: "digest"}, Value: float64(w.api.Digest() >> 11)}
	return append(w.world.Measure(), digest)
}

var generated = flag.Int("generated", 100, "how many random scenarios each property is tried on")

// playGenerated returns the result and the final state of three trials, with the invariants on.
func playGenerated(t *testing.T, s check.Scenario) (*metrics.Result, string) {
	t.Helper()
	plan, simulator := compileText(t, s.String())
	var state strings.Builder
	result, err := trial.Run(t.Context(), plan, check.Target(digesting{simulator}), trial.Options{Seed: 7, Trials: 3, State: &state})
	if err != nil || result.Trials.Broken > 0 || len(result.Causes) > 0 && strings.Contains(result.Causes[0].Key, "refused/") {
		t.Fatalf("%v %+v\n%s", err, result, s)
	}
	return result, state.String()
}

func TestRandomScenariosKeepTheInvariantsAndRepeatExactly(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range uint64(*generated) {
		scenario := check.Generate(seed)
		runtime.GOMAXPROCS(1)
		one, oneState := playGenerated(t, scenario)
		runtime.GOMAXPROCS(2)
		two, twoState := playGenerated(t, scenario)
		if !reflect.DeepEqual(one, two) || oneState != twoState {
			t.Fatalf("the result on 1 core differs from that on 2:\n%s", scenario)
		}
	}
}

func TestAStepThatDoesNothingChangesNoOtherStepsDraws(t *testing.T) {
	for seed := range uint64(*generated) {
		plain := check.Generate(seed)
		padded := check.Scenario{Environment: plain.Environment, Objects: plain.Objects}
		for _, step := range plain.Steps {
			padded.Steps = append(padded.Steps, "wait: 0s", step)
		}
		without, withoutState := playGenerated(t, plain)
		with, withState := playGenerated(t, padded)
		if !reflect.DeepEqual(without.Figures, with.Figures) || withoutState != withState {
			t.Fatalf("the events differ once the waits of 0s are dropped:\n%s", padded)
		}
	}
}
