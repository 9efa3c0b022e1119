package study

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// runnerOf plays each trial with a function, in place of a target.
func runnerOf(play func(batch Batch, seed uint64) (passed bool, objective float64)) Runner {
	return func(_ context.Context, batch Batch) (*metrics.Result, error) {
		var tally metrics.Tally
		for i := range batch.Scenario.Trials {
			trial := metrics.Trial{Seed: random.TrialSeed(batch.Seed, i), Outcome: metrics.Passed}
			passed, objective := play(batch, trial.Seed)
			if !passed {
				trial.Outcome, trial.Why = metrics.Failed, metrics.Explanation{Key: "short", Chain: []string{"jobs wait too long"}}
			}
			trial.Measurements = []metrics.Measurement{{Metric: objectiveMetric, Value: objective}}
			tally.Add(withBill(trial, batch, func(pool spec.NodePool) float64 { return float64(pool.Count) }))
		}
		return tally.Result(metrics.Run{MaxFlakeRate: (*float64)(batch.Scenario.MaxFlakeRate)}), nil
	}
}

// withBill adds what the pools cost, given the node-hours of each.
func withBill(trial metrics.Trial, batch Batch, hours func(spec.NodePool) float64) metrics.Trial {
	bill := metrics.Measurement{Metric: metrics.Bill}
	for _, pool := range batch.Scenario.Environment.NodePools {
		part := metrics.Measurement{Metric: bill.Metric, Value: pool.PricePerHour * hours(pool)}
		part.Scope, part.Subject = metrics.ScopePool, pool.Name
		trial.Measurements, bill.Value = append(trial.Measurements, part), bill.Value+part.Value
	}
	trial.Measurements = append(trial.Measurements, bill)
	return trial
}

func gridOf(pools []spec.NodePool) []counts {
	grid := []counts{nil}
	for _, pool := range pools {
		var longer []counts
		for _, c := range grid {
			for count := pool.Min; count <= pool.Max; count++ {
				longer = append(longer, append(slices.Clone(c), count))
			}
		}
		grid = longer
	}
	return grid
}

func sizing(that string, pools ...spec.NodePool) Planning {
	steps := []*spec.Step{{Action: &spec.Expect{That: spec.Expression{Text: that}}}}
	scenario := &spec.Scenario{Trials: 1, Steps: steps, Environment: spec.Environment{NodePools: pools}}
	return Planning{Seed: 1, Compile: func(map[string]string) (*spec.Scenario, error) { return scenario, nil }}
}

func countsIn(batch Batch) (c counts) {
	for _, pool := range batch.Scenario.Environment.NodePools {
		c = append(c, pool.Count)
	}
	return c
}

func TestPlanAgreesWithTryingEveryCandidate(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var pools []spec.NodePool
		var price prices
		for i := range rapid.IntRange(1, 3).Draw(t, "pools") {
			least := rapid.IntRange(0, 2).Draw(t, "min")
			price = append(price, float64(rapid.IntRange(0, 30).Draw(t, "price"))/10)
			pools = append(pools, spec.NodePool{Name: fmt.Sprint("p", i), Min: least, Max: least + rapid.IntRange(1, 7).Draw(t, "range"),
				PricePerHour: price[i]})
		}
		// Any rule by which more nodes never hurt is "at least one of these candidates".
		sufficient := rapid.SliceOfN(rapid.SliceOfN(rapid.IntRange(0, 9), len(pools), len(pools)), 0, 5).Draw(t, "sufficient")
		budget := float64(rapid.IntRange(0, 60).Draw(t, "budget"))
		meets := func(c counts, price prices) bool {
			return price.of(c) <= budget && slices.ContainsFunc(sufficient, func(s []int) bool { return counts(s).within(c) })
		}

		grid := gridOf(pools)
		slices.SortFunc(grid, price.compare)
		var want map[string]int
		if i := slices.IndexFunc(grid, func(c counts) bool { return meets(c, price) }); i >= 0 {
			want = (&sizer{pools: pools}).byName(grid[i])
		}

		study, err := Plan(context.Background(), sizing("pods.pending == 0 && cost < 9", pools...),
			runnerOf(func(batch Batch, _ uint64) (bool, float64) {
				var charged prices
				for _, pool := range batch.Scenario.Environment.NodePools {
					charged = append(charged, pool.PricePerHour)
				}
				return meets(countsIn(batch), charged), 0
			}))
		if err != nil {
			t.Fatal(err)
		}
		var got map[string]int
		if study.Best != nil {
			got = study.Best.NodePools
		}
		if diff := cmp.Diff(want, got); diff != "" || (want != nil) != (study.Verdict.Status == metrics.Holds) || len(study.Limits) == 0 {
			t.Fatalf("verdict %v, limits %v, best (-want +got):\n%s", study.Verdict, study.Limits, diff)
		}
	})
}

// Demand is a number of nodes for each hour. Nodes that stand serve it first, and are paid for in every hour.
func TestPlanFindsTheLowestBillWithAPoolThatAutoscales(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		most := rapid.SampledFrom([]int{6, 40}).Draw(t, "max")
		demand := rapid.SliceOfN(rapid.IntRange(0, most), 1, 24).Draw(t, "demand")
		pools := []spec.NodePool{
			{Name: "reserved", Max: most, PricePerHour: float64(rapid.IntRange(1, 9).Draw(t, "price"))},
			{Name: "burst", Max: most, PricePerHour: float64(rapid.IntRange(1, 30).Draw(t, "price")), Autoscale: true},
		}
		hours := func(c counts) (reserved, burst float64) {
			for _, wanted := range demand {
				reserved, burst = reserved+float64(c[0]), burst+float64(min(max(0, wanted-c[0]), c[1]))
			}
			return reserved, burst
		}
		want := math.Inf(1)
		for _, c := range gridOf(pools) {
			if reserved, burst := hours(c); c.sum() >= slices.Max(demand) {
				want = min(want, reserved*pools[0].PricePerHour+burst*pools[1].PricePerHour)
			}
		}
		study, err := Plan(context.Background(), sizing("true", pools...), func(_ context.Context, batch Batch) (*metrics.Result, error) {
			c := counts{batch.Scenario.Environment.NodePools[0].Max, batch.Scenario.Environment.NodePools[1].Max}
			trial := metrics.Trial{Seed: batch.Seed, Outcome: metrics.Passed}
			if c.sum() < slices.Max(demand) {
				trial.Outcome = metrics.Failed
			}
			reserved, burst := hours(c)
			var tally metrics.Tally
			tally.Add(withBill(trial, batch, func(pool spec.NodePool) float64 {
				return map[bool]float64{false: reserved, true: burst}[pool.Autoscale]
			}))
			return tally.Result(metrics.Run{}), nil
		})
		if err != nil || study.Best == nil || *study.Best.Cost != want || len(study.Candidates) > 200 {
			t.Fatalf("got %+v after %d candidates, %v; want a cost of %v", study.Best, len(study.Candidates), err, want)
		}
	})
}

func TestPlanSearchesAndDoesNotWalkTheGrid(t *testing.T) {
	for name, test := range map[string]struct {
		pools []spec.NodePool
		want  map[string]int
		most  int
	}{
		"one pool": {[]spec.NodePool{{Name: "a", Max: 1000, PricePerHour: 1}}, map[string]int{"a": 57}, 12},
		"two pools": {[]spec.NodePool{{Name: "a", Max: 100, PricePerHour: 12}, {Name: "b", Max: 40, PricePerHour: 4}},
			map[string]int{"a": 17, "b": 40}, 30},
	} {
		study, err := Plan(t.Context(), sizing("true", test.pools...), runnerOf(func(batch Batch, _ uint64) (bool, float64) {
			c := append(countsIn(batch), 0)
			return c[0]+c[1] >= 57, 0
		}))
		if err != nil || !cmp.Equal(study.Best.NodePools, test.want) || len(study.Candidates) > test.most {
			t.Errorf("%s: got %v after %d candidates, %v; want %v within %d", name, study.Best, len(study.Candidates), err, test.want, test.most)
		}
	}
}

// Each node more puts off the first failure by five trials, so that a preview passes what the whole run does not.
func TestPlanPlaysAllTrialsOfTheWinnerAndFewOfTheOthers(t *testing.T) {
	const trials = 40
	planning := sizing("true", spec.NodePool{Name: "a", Max: 1000, PricePerHour: 1})
	scenario, _ := planning.Compile(nil)
	scenario.Trials = trials
	played := map[int]int{}
	study, err := Plan(t.Context(), planning, runnerOf(func(batch Batch, seed uint64) (bool, float64) {
		nodes := countsIn(batch)[0]
		played[nodes]++
		return 5*nodes >= trials || seed != random.TrialSeed(batch.Seed, 5*nodes), 0
	}))
	if err != nil || study.Best.NodePools["a"] != 8 || study.Best.Trials.Total != trials {
		t.Fatalf("got %+v, %v; want 8 nodes, on all trials", study.Best, err)
	}
	for _, c := range study.Candidates {
		nodes := c.NodePools["a"]
		if nodes > 8 && (played[nodes] != previewTrials || c.Verdict.Status != metrics.Unproven) {
			t.Errorf("%d nodes played %d trials, and are listed as %s", nodes, played[nodes], c.Verdict.Status)
		}
	}
}

func TestPlanMovesOnFromALuckyWinner(t *testing.T) {
	study, err := Plan(t.Context(), sizing("true", spec.NodePool{Name: "a", Max: 9}), runnerOf(func(batch Batch, seed uint64) (bool, float64) {
		return countsIn(batch)[0] >= 5 || countsIn(batch)[0] == 4 && seed == 1, 0
	}))
	if err != nil || study.Best.NodePools["a"] != 5 || study.Best.Seed == 1 {
		t.Fatalf("got %+v, %v; want 5 nodes, reported on a fresh seed", study.Best, err)
	}
	if want := "with a=4: on fresh seeds, jobs wait too long"; study.Limits[0].Message != want {
		t.Errorf("the limit is %q, want %q", study.Limits[0].Message, want)
	}
}

func tuneIn(t *testing.T, count int, tuning Tuning, runner Runner) *metrics.Study {
	t.Helper()
	var shares []*Share
	for i := range count {
		tuning.Run.Shard = &metrics.Shard{Index: i + 1, Count: count, Settings: map[string]string{}}
		share, err := Try(t.Context(), tuning, runner)
		if err == nil {
			err = share.Check()
		}
		if err != nil {
			t.Fatal(err)
		}
		shares = append(shares, share)
	}
	return Choose(shares...)
}

func TestTune(t *testing.T) {
	luck := func(seed uint64, x int) float64 {
		stream := random.New(seed, "luck", strconv.Itoa(x))
		return stream.Float64()
	}
	for name, test := range map[string]struct {
		minimize string
		play     func(x int, seed uint64, fresh bool) (bool, float64)
		// want is the best value, and then the tied ones.
		want string
	}{
		"the current value stays": {
			play: func(x int, _ uint64, _ bool) (bool, float64) { return x >= 2, 0 }, want: "3: 2 3 4",
		},
		"else the first listed": {
			play: func(x int, _ uint64, _ bool) (bool, float64) { return x%2 == 0, 0 }, want: "2: 2 4",
		},
		"one failure is no difference": {
			play: func(x int, seed uint64, _ bool) (bool, float64) { return x == 1 || x == 2 && seed != 1, 0 }, want: "1: 1 2",
		},
		"a lucky winner gives way": {
			play: func(x int, _ uint64, fresh bool) (bool, float64) { return x == 4 || x == 3 && !fresh, 0 }, want: "4:",
		},
		"none holds": {
			play: func(int, uint64, bool) (bool, float64) { return false, 0 }, want: ":",
		},
		"the least that holds": {
			minimize: "x", play: func(x int, _ uint64, _ bool) (bool, float64) { return x >= 2, float64(x) }, want: "2:",
		},
		"noise is no difference": {
			minimize: "p99", want: "3: 3 4",
			play: func(x int, seed uint64, _ bool) (bool, float64) {
				return true, []float64{1: 9, 2: 5, 3: 1.01, 4: 1}[x] + luck(seed, x)
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			tuning := Tuning{Axes: []Axis{{"x", []string{"1", "2", "3", "4"}}}, Minimize: test.minimize, Seed: 1}
			tuning.Compile = func(params map[string]string) (*spec.Scenario, error) {
				if params == nil {
					params = map[string]string{"x": "3"}
				}
				return &spec.Scenario{Trials: 30, Params: params}, nil
			}
			runner := runnerOf(func(batch Batch, seed uint64) (bool, float64) {
				x, _ := strconv.Atoi(batch.Scenario.Params["x"])
				return test.play(x, seed, batch.Seed != 1)
			})
			study := tuneIn(t, 1, tuning, runner)
			for count := 2; count <= 5; count++ {
				if diff := cmp.Diff(study, tuneIn(t, count, tuning, runner)); diff != "" {
					t.Errorf("in %d shards (-whole +merged):\n%s", count, diff)
				}
			}
			got := ":"
			if study.Best != nil {
				got = study.Best.Params["x"] + got
			}
			for _, c := range study.Candidates {
				if c.Tied {
					got += " " + c.Params["x"]
				}
			}
			if got != test.want || (study.Best != nil) != (study.Verdict.Status == metrics.Holds) {
				t.Errorf("got %q with verdict %v, want %q", got, study.Verdict, test.want)
			}
		})
	}
}

var varyCases = map[string]string{
	"n=1,2, 5,2,":       "1 2 5",
	"n=1..4,8":          "1 2 3 4 8",
	"n=0.1..0.4:0.1":    "0.1 0.2 0.3 0.4",
	"n=1Gi..8Gi:x2":     "1Gi 2Gi 4Gi 8Gi",
	"n=30s..2m:30s":     "30s 60s 90s 120s",
	"n=10..30%:10":      "10% 20% 30%",
	"n=../a.yaml,1.8.0": "../a.yaml 1.8.0",
	"n":                 "does not give a name and its values",
	"n=5..1":            "does not rise",
	"n=1..5:0":          "does not rise",
	"n=0..8:x2":         "does not rise",
	"n=1Gi..9000Mi":     "not numbers in one unit",
	"n=1..99999999999":  "limit of 1,000 candidates",
}

func TestParseAxes(t *testing.T) {
	for flag, want := range varyCases {
		axes, err := ParseAxes([]string{flag})
		if err != nil && !strings.Contains(err.Error(), want) || err == nil && strings.Join(axes[0].Values, " ") != want {
			t.Errorf("%s: got %v, %v; want %q", flag, axes, err, want)
		}
	}
	for _, flags := range [][]string{{"a=1..40", "b=1..40"}, {"a=1", "a=2"}} {
		if _, err := ParseAxes(flags); err == nil {
			t.Errorf("%v was accepted", flags)
		}
	}
}

func FuzzParseAxes(f *testing.F) {
	for flag := range varyCases {
		f.Add(flag)
	}
	f.Fuzz(func(t *testing.T, flag string) {
		if axes, err := ParseAxes([]string{flag}); err == nil && (len(axes[0].Values) == 0 || len(axes[0].Values) > spec.MaxCandidates) {
			t.Errorf("%q gives %d values", flag, len(axes[0].Values))
		}
	})
}
