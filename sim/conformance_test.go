package sim_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

var conformanceSeeds = flag.Int("seeds", 1, "how many seeds each recording is held against")

// recording is what the real software did with a scenario.
type recording struct {
	Scenario map[string]json.RawMessage
	// Partial allows objects that the facts do not name.
	Partial     bool
	Checkpoints []struct {
		AfterSteps int
		OneOf      []check.Facts
	}
	Measured *metrics.Load
}

func recordings(t *testing.T, suite string) []string {
	paths, err := filepath.Glob(filepath.Join("testdata", "conformance", suite, "*.yaml"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no recordings in %s: %v", suite, err)
	}
	return paths
}

func readRecording(t *testing.T, path string) *recording {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r := &recording{}
	if err := yaml.Unmarshal(text, r); err != nil {
		t.Fatal(err)
	}
	return r
}

// open compiles a scenario from its text. The files that it names are looked for beside it.
func open(t testing.TB, text []byte, files fstest.MapFS) (*trial.Plan, trial.Target) {
	t.Helper()
	folder := fstest.MapFS{"scenario.yaml": {Data: text}}
	maps.Copy(folder, files)
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: folder}, "scenario.yaml", nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		t.Fatal(err)
	}
	target, err := sim.NewTarget(scenario)
	if err != nil {
		t.Fatal(err)
	}
	return plan, target
}

func (r *recording) play(t *testing.T, steps int, opts trial.Options) *metrics.Result {
	var all []json.RawMessage
	if err := json.Unmarshal(r.Scenario["steps"], &all); err != nil {
		t.Fatal(err)
	}
	scenario := maps.Clone(r.Scenario)
	scenario["steps"], _ = json.Marshal(all[:min(steps, len(all))])
	text, _ := json.Marshal(scenario)
	plan, target := open(t, text, nil)
	result, err := trial.Run(t.Context(), plan, target, opts)
	if err != nil || result.Verdict.Status != metrics.Holds {
		t.Fatalf("seed %d: %v %+v", opts.Seed, err, result)
	}
	return result
}

func TestConformance(t *testing.T) {
	for _, suite := range []string{"scheduler", "snapshots", "gangs", "autoscaler", "kueue"} {
		for _, path := range recordings(t, suite) {
			t.Run(suite+"/"+filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				r := readRecording(t, path)
				if len(r.Checkpoints) == 0 {
					t.Fatal("the recording expects nothing")
				}
				for _, point := range r.Checkpoints {
					for seed := range uint64(*conformanceSeeds) {
						var state bytes.Buffer
						r.play(t, point.AfterSteps, trial.Options{Seed: seed + 1, State: &state})
						got, err := check.FactsOf(state.Bytes())
						if err != nil {
							t.Fatal(err)
						}
						var nearest []string
						for i, want := range point.OneOf {
							if gaps := want.Against(got, r.Partial); i == 0 || len(gaps) < len(nearest) {
								nearest = gaps
							}
						}
						for _, gap := range nearest {
							t.Errorf("seed %d, after step %d: %s", seed+1, point.AfterSteps, gap)
						}
					}
				}
			})
		}
	}
}

func TestConformanceOfServe(t *testing.T) {
	t.Parallel()
	figures := []struct {
		name             string
		read             func(metrics.Load) float64
		atMedian, atMost float64
		errors           []float64
	}{
		{"rps", func(l metrics.Load) float64 { return l.RPS }, 0.10, 0.35, nil},
		{"p50", func(l metrics.Load) float64 { return l.P50Ms }, 0.15, 1, nil},
		{"p99", func(l metrics.Load) float64 { return l.P99Ms }, 0.30, 2, nil},
	}
	for _, path := range recordings(t, "serve") {
		r := readRecording(t, path)
		got, want := r.play(t, 1<<30, trial.Options{Seed: 1}).Loads["main"], *r.Measured
		for i := range figures {
			f := &figures[i]
			off := f.read(got)/f.read(want) - 1
			off = max(off, -off)
			if off > f.atMost {
				t.Errorf("%s: %s is %.4g, and was %.4g for real", path, f.name, f.read(got), f.read(want))
			}
			f.errors = append(f.errors, off)
		}
		if gap := got.ErrorShare - want.ErrorShare; max(gap, -gap) > 0.15 || want.ErrorShare == 0 && gap > 0.01 {
			t.Errorf("%s: the error share is %.3f, and was %.3f for real", path, got.ErrorShare, want.ErrorShare)
		}
	}
	for _, f := range figures {
		slices.Sort(f.errors)
		median := (f.errors[(len(f.errors)-1)/2] + f.errors[len(f.errors)/2]) / 2
		t.Logf("%s is off by %s at the median, and %s at most", f.name, metrics.Percent(median), metrics.Percent(slices.Max(f.errors)))
		if median > f.atMedian {
			t.Errorf("the median error in %s is over %s", f.name, metrics.Percent(f.atMedian))
		}
	}
}
