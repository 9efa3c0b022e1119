package metrics

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

var (
	throughput = Metric{ScopeLoad, "main", LoadRPS, PerSecond}
	stepTime   = Metric{ScopeStep, "up", "time", Seconds}
)

// measured is a simulated result whose trials have the seeds from firstSeed on.
func measured(digest string, firstSeed uint64, figures map[Metric][]float64) *Result {
	var tally Tally
	for i := 0; ; i++ {
		trial := Trial{Seed: firstSeed + uint64(i), Outcome: Passed}
		for metric, values := range figures {
			if i < len(values) {
				trial.Measurements = append(trial.Measurements, Measurement{metric, values[i]})
			}
		}
		if trial.Measurements == nil {
			return tally.Result(Run{Scenario: "demo", Target: "sim", InputDigest: digest})
		}
		tally.Add(trial)
	}
}

func standingsOf(t *testing.T, a, b []*Result) map[string]Standing {
	t.Helper()
	c := Compare(NewTrials(0, 1), NewTrials(0, 1))
	c.AddFigures(a, b, 0.1)
	standings, worse := map[string]Standing{}, false
	for _, f := range c.Figures {
		standings[f.Name], worse = f.Standing, worse || f.Worse
		if f.Worse != (f.Standing == ShownWorse || f.Standing == AlwaysWorse) {
			t.Errorf("got %+v", f)
		}
	}
	if worse != (c.Verdict == Worse) {
		t.Errorf("got the verdict %s for %v", c.Verdict, standings)
	}
	return standings
}

func times(n int, values ...float64) []float64 { return slices.Repeat(values, n) }

func TestStandings(t *testing.T) {
	spread := []float64{10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120}
	slower := []float64{12, 24, 36, 48, 60, 72, 84, 96, 108, 120, 132, 144}
	for name, tc := range map[string]struct {
		metric                Metric
		a, b                  []float64
		otherSeeds, sameInput bool
		want                  Standing
	}{
		"halved":                       {metric: throughput, a: times(4, 30, 31), b: times(4, 14, 16), want: ShownWorse},
		"doubled":                      {metric: throughput, a: times(4, 14, 16), b: times(4, 30, 31), want: NotWorse},
		"halved, without noise":        {metric: throughput, a: times(4, 30), b: times(4, 15), want: ShownWorse},
		"halved, in one trial":         {metric: throughput, a: times(1, 30), b: times(1, 15), want: AlwaysWorse},
		"halved, in one against many":  {metric: throughput, a: times(10, 30, 31), b: times(1, 15), want: AlwaysWorse},
		"the same, in one trial":       {metric: throughput, a: times(1, 30), b: times(1, 30), want: TooFew},
		"another seed of one input":    {metric: stepTime, a: times(1, 20), b: times(1, 60), otherSeeds: true, sameInput: true, want: MaybeWorse},
		"within the tolerance":         {metric: throughput, a: times(500, 100), b: times(500, 91), want: NotWorse},
		"at the tolerance":             {metric: throughput, a: times(50, 0.3), b: times(50, 0.27), want: NotWorse},
		"just past the tolerance":      {metric: stepTime, a: times(50, 100), b: times(50, 111), want: ShownWorse},
		"slower on each seed":          {metric: stepTime, a: spread, b: slower, want: ShownWorse},
		"slower, within the spread":    {metric: stepTime, a: spread, b: slower, otherSeeds: true, want: MaybeWorse},
		"far slower in a third":        {metric: stepTime, a: times(90, 10), b: times(30, 10, 10, 90), want: ShownWorse},
		"as fast, but less even":       {metric: stepTime, a: times(90, 50), b: times(30, 10, 50, 90), want: NotWorse},
		"errors where there were none": {metric: Metric{ScopeLoad, "main", LoadErrorShare, Fraction}, a: times(8, 0), b: times(8, 0.01), want: ShownWorse},
		"one preemption by chance":     {metric: Metric{ScopeQueue, "q", Preemptions, ""}, a: times(1000, 0), b: append(times(29, 0), 1), want: MaybeWorse},
		"longer waits":                 {metric: Metric{ScopeQueue, "q", WaitP95, Seconds}, a: times(8, 60), b: times(8, 90), want: ShownWorse},
		"fewer jobs done":              {metric: Metric{ScopeQueue, "q", JobsFinished, ""}, a: times(8, 60), b: times(8, 40), want: ShownWorse},
		"more GPUs in use":             {metric: Metric{ScopeQueue, "q", GPUHoursUsed, Hours}, a: times(8, 60), b: times(8, 90), want: NotJudged},
		"gone":                         {metric: stepTime, a: times(8, 60), want: OnlyInA},
		"new":                          {metric: stepTime, b: times(8, 60), want: OnlyInB},
	} {
		digest, seed := "b", uint64(0)
		if tc.sameInput {
			digest = "a"
		}
		if tc.otherSeeds {
			seed = 5000
		}
		a, b := measured("a", 0, map[Metric][]float64{tc.metric: tc.a}), measured(digest, seed, map[Metric][]float64{tc.metric: tc.b})
		got := standingsOf(t, []*Result{a}, []*Result{b})
		if want := map[string]Standing{figureKey{Metric: tc.metric}.String(): tc.want}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestTheBillIsJudgedAsAWhole(t *testing.T) {
	bill := func(name string, spot, fixed float64) []*Result {
		return []*Result{measured(name+strconv.Itoa(int(spot)), 0, map[Metric][]float64{
			{ScopePool, "spot", name, Money}: times(8, spot), {ScopePool, "fixed", name, Money}: times(8, fixed),
		})}
	}
	for _, name := range []string{"cost", "nodeHours"} {
		for spot, total := range map[float64]Standing{50: NotWorse, 150: ShownWorse} {
			want := map[string]Standing{"trial " + name: total, "pool spot " + name: NotJudged, "pool fixed " + name: NotJudged}
			if got := standingsOf(t, bill(name, 10, 100), bill(name, spot, 20)); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v, want %v", got, want)
			}
		}
	}
}

func TestTheBillOfAnOlderResultIsThatOfItsPools(t *testing.T) {
	pool := Metric{ScopePool, "gpu", Cost, Money}
	older := measured("a", 0, map[Metric][]float64{pool: times(2, 100)})
	newer := measured("b", 0, map[Metric][]float64{pool: times(2, 100), Bill: times(2, 100)})
	c := Compare(older.Trials, newer.Trials)
	c.AddFigures([]*Result{older}, []*Result{newer}, 0.1)
	if bill := c.Figures[1]; bill.Name != "trial cost" || *bill.A != 100 || *bill.B != 100 || bill.TrialsA != 2 || bill.TrialsB != 2 {
		t.Errorf("got %+v", bill)
	}
}

func TestSidesOfSeveralResults(t *testing.T) {
	shard := func(scenario string, seed uint64, rps float64) *Result {
		r := measured(scenario+strconv.Itoa(int(rps)), seed, map[Metric][]float64{throughput: times(3, rps)})
		r.Scenario = scenario
		return r
	}
	for name, tc := range map[string]struct {
		a, b []*Result
		want map[string]Standing
	}{
		"shards add up": {
			[]*Result{shard("x", 0, 30), shard("x", 3, 30)}, []*Result{shard("y", 0, 15), shard("y", 3, 15)},
			map[string]Standing{"load main rps": ShownWorse},
		},
		"a seed counts once": {
			[]*Result{shard("x", 0, 30), shard("x", 0, 30)}, []*Result{shard("x", 0, 15), shard("x", 0, 15)},
			map[string]Standing{"load main rps": AlwaysWorse},
		},
		"scenarios stay apart": {
			[]*Result{shard("x", 0, 30), shard("y", 0, 15)}, []*Result{shard("x", 0, 15), shard("y", 0, 30)},
			map[string]Standing{"x: load main rps": AlwaysWorse, "y: load main rps": TooFew},
		},
	} {
		if got := standingsOf(t, tc.a, tc.b); !reflect.DeepEqual(got, tc.want) {
			t.Errorf("%s: got %v, want %v", name, got, tc.want)
		}
	}
}

// Every figure of B is worse by exactly the tolerance, which is the hardest case that must not raise an alarm.
func TestFalseAlarmsStayWithinTheSignificance(t *testing.T) {
	const comparisons, figures = 600, 12
	random := rand.New(rand.NewPCG(1, 2))
	draws := []func() float64{
		func() float64 { return 100 + random.NormFloat64() },
		func() float64 { return math.Exp(2 * random.NormFloat64()) },
		func() float64 { return 60*float64(random.IntN(2)) + random.Float64() },
		func() float64 { return math.Floor(random.ExpFloat64() / 2) },
	}
	side := func(digest string, trials int, factor float64) *Result {
		values := map[Metric][]float64{}
		for i := range figures * trials {
			metric := Metric{ScopeStep, strconv.Itoa(i / trials), "time", Seconds}
			values[metric] = append(values[metric], factor*draws[i/trials%len(draws)]())
		}
		r, failed := measured(digest, 0, values), 0
		for range trials {
			failed += random.IntN(2)
		}
		r.Trials = NewTrials(failed, trials)
		return r
	}
	for _, trials := range [][2]int{{6, 6}, {8, 8}, {30, 30}, {60, 5}, {5, 60}} {
		alarms := 0
		for range comparisons {
			a, b := side("a", trials[0], 1), side("b", trials[1], 1.1)
			c := Compare(a.Trials, b.Trials)
			c.AddFigures([]*Result{a}, []*Result{b}, 0.1)
			if c.Verdict == Worse {
				alarms++
			}
		}
		t.Logf("%v trials: %d false alarms in %d", trials, alarms, comparisons)
		if float64(alarms) > significance*comparisons {
			t.Errorf("%v trials: that is over 5%%", trials)
		}
	}
}

func TestSmirnovCountsEveryDeal(t *testing.T) {
	values := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 1, 2, 3, 4, 5, 6}), 1, 5)
	seeded.Check(t, func(t *rapid.T) {
		a, b := values.Draw(t, "a"), values.Draw(t, "b")
		all := slices.Concat(a, b)
		// A deal has a bit for each value that goes to a.
		lead := func(deal uint) (most int) {
			for _, cut := range all {
				lead := 0
				for i, value := range all {
					if value <= cut {
						lead += int(deal>>i&1)*len(all) - len(a)
					}
				}
				most = max(most, lead)
			}
			return most
		}
		var deals, asFar float64
		for deal := range uint(1) << len(all) {
			if bits.OnesCount(deal) != len(a) {
				continue
			}
			deals++
			if lead(deal) >= lead(1<<len(a)-1) {
				asFar++
			}
		}
		if got := smirnov(a, b); math.Abs(got-asFar/deals) > 1e-12 {
			t.Errorf("got %v, want %v in %v", got, asFar, deals)
		}
	})
}
