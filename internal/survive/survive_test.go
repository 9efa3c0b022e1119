package survive

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

var generated = flag.Int("generated", 30, "how many random setups are searched")

// Each fault must be a step that reads and keeps the invariants, and each finding must show again from its file.
func TestRandomSetups(t *testing.T) {
	checked := func(scenario *spec.Scenario) (trial.Target, error) {
		target, err := sim.NewTarget(scenario)
		return check.Target(target), err
	}
	faults, shown := 0, 0
	for seed := range uint64(*generated) {
		random := check.Generate(seed)
		random.Steps = random.Steps[:min(len(random.Steps)-2, 3+int(seed%4))]
		setup, err := spec.LoadScenario(all.Kinds, input.Source{FS: fstest.MapFS{"s.yaml": {Data: []byte(random.String())}}}, "s.yaml", nil)
		if err != nil {
			t.Fatal(err)
		}
		search, err := Run(t.Context(), setup, Options{
			Within: 10 * time.Minute, MaxOutage: 10 * time.Second, Depth: 2, Seed: seed, Trials: 1, Effort: 0.005, Simulator: checked,
		})
		if err != nil || len(search.broken) > 0 {
			t.Errorf("seed %d: %v %q\n%s", seed, err, search.broken, random)
			continue
		}
		report := Report(search.Share("", nil))
		for _, untried := range report.Untried {
			if strings.Contains(untried, spec.Inserted) {
				t.Errorf("seed %d: %s\n%s", seed, untried, random)
			}
		}
		search.rows = search.rows[:min(len(search.rows), 2)]
		smallest, err := search.Smallest(t.TempDir())
		if err != nil {
			t.Errorf("seed %d: %v\n%s", seed, err, random)
		}
		faults, shown = faults+len(report.Faults), shown+len(smallest)
	}
	if faults < *generated || shown == 0 {
		t.Errorf("only %d faults struck, and %d were written out", faults, shown)
	}
}

func TestMomentsLieBetweenDecisions(t *testing.T) {
	var events []metrics.Event
	for _, at := range []float64{3, 100, 100.01, 100.02, 102, 102, 160, 900} {
		events = append(events, metrics.Event{At: at})
	}
	want := []time.Duration{70 * time.Second, 31 * time.Second, time.Second, 5 * time.Millisecond, 15 * time.Millisecond}
	got := moments(events, 100*time.Second)
	if got[0] != want[0] || !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %v, want %v", got, want)
	}
}
