package metrics

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func shardOf(run Run, from, to uint64) *Result {
	var tally Tally
	for seed := from; seed < to; seed++ {
		trial := Trial{Seed: seed, Outcome: Passed, Measurements: []Measurement{{Metric{ScopeLoad, "main", LoadRPS, PerSecond}, float64(seed)}}}
		if cause := []string{"no room", "too slow", "", "", ""}[seed%5]; cause != "" {
			trial.Outcome, trial.Why = Failed, Explanation{Key: cause, Chain: []string{"expected a worker", cause}}
		}
		if seed%3 == 0 {
			trial.Hits = []Hit{{Step: "s.yaml:9", Fault: "drain", Pods: "a worker"}}
		}
		if seed == 39 {
			trial.Unanswered = []string{"Model has no handler"}
		}
		tally.Add(trial)
	}
	return tally.Result(run)
}

func TestOverlappingShardsMergeIntoTheWholeRun(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		const trials = 40
		run := Run{Scenario: "demo", Target: "sim", InputDigest: "d", MaxFlakeRate: new(0.7)}
		lax := run
		lax.MaxFlakeRate = new(1.0)
		cut := rapid.Uint64Range(1, trials-1).Draw(t, "cut")
		overlap := rapid.Uint64Range(0, cut).Draw(t, "overlap")
		got, err := Merge(shardOf(lax, 0, cut), shardOf(run, cut-overlap, trials))
		if want := shardOf(run, 0, trials); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v\nwant %+v", got, err, want)
		}
	})
}

func TestMergePrefersTheRerunOfABrokenTrial(t *testing.T) {
	var broken Tally
	broken.Add(Trial{Seed: 2, Outcome: Broken})
	got, err := Merge(broken.Result(Run{Target: "sim"}), shardOf(Run{Target: "sim"}, 2, 3))
	if err != nil || got.Trials != NewTrials(0, 1) {
		t.Errorf("got %+v, %v; want one passed trial", got, err)
	}
}

func TestEveryRealTrialCounts(t *testing.T) {
	day := func(outcome Outcome, cause string, rps float64) *Result {
		var tally Tally
		tally.Add(Trial{
			Seed: 1, Outcome: outcome, Why: Explanation{Key: cause, Chain: []string{cause}},
			Measurements: []Measurement{{throughput, rps}}, Detail: &Detail{Seed: 1, Outcome: outcome},
		})
		return tally.Result(Run{Target: "cluster"})
	}
	days := []*Result{day(Passed, "", 90), day(Failed, "no room", 10), day(Failed, "too slow", 20), day(Passed, "", 80)}
	got, err := Merge(days[0], days[1:]...)
	if err != nil {
		t.Fatal(err)
	}
	if got.Trials != NewTrials(2, 4) || got.Verdict.Status != Fails || len(got.Causes) != 2 || len(got.Details) != 2 {
		t.Errorf("got %+v, want 2 of 4 trials failed, of two causes", got)
	}
	if values := got.Figures[0].Values(); !reflect.DeepEqual(values, []float64{10, 20, 80, 90}) || got.Loads["main"].RPS != 50 {
		t.Errorf("got the values %v and %+v, want those of all four", values, got.Loads)
	}
	earlier, _ := Merge(days[0], days[1:3]...)
	if inTwoSteps, _ := Merge(earlier, days[3]); !reflect.DeepEqual(inTwoSteps, got) {
		t.Errorf("a merged result merged again gives %+v\nwant %+v", inTwoSteps, got)
	}
}

func TestMergeRefusesAnotherRun(t *testing.T) {
	for want, other := range map[string]Run{
		`scenario "other"`:    {Scenario: "other"},
		`target "lab"`:        {Target: "lab"},
		"raysim v2":           {Version: "v2"},
		`workers is "3"`:      {InputDigest: "e", Params: map[string]string{"workers": "3"}},
		"or its files differ": {InputDigest: "e"},
	} {
		if _, err := Merge(shardOf(Run{}, 0, 1), shardOf(other, 1, 2)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
