package metrics

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"
)

// figureSignificance is the figures' half of the whole. The other half is the rate's, whose test is two-sided.
const figureSignificance = significance / 2

// Standing says how a figure of B stands to that of A.
type Standing string

// The standings. The first two count as worse.
const (
	ShownWorse Standing = "worse"
	// AlwaysWorse has too few trials for a test, and is judged by those alone: each of B's is worse than all of A's.
	AlwaysWorse Standing = "worse in every trial"
	// MaybeWorse is past the tolerance, but that may be chance.
	MaybeWorse Standing = "may be worse"
	TooFew     Standing = "too few trials"
	OnlyInA    Standing = "only in A"
	OnlyInB    Standing = "only in B"
	NotWorse   Standing = "not worse"
	// NotJudged is for a figure of which neither more nor less is better.
	NotJudged Standing = "not judged"
)

// Change is one figure on both sides of a comparison.
type Change struct {
	// Name is the figure's scope, subject and name, as in "load main rps".
	Name string `json:"name"`
	Unit Unit   `json:"unit,omitempty"`
	// A and B are the medians. They and the means are nil where a side lacks the figure.
	A        *float64 `json:"a"`
	B        *float64 `json:"b"`
	MeanA    *float64 `json:"meanA"`
	MeanB    *float64 `json:"meanB"`
	TrialsA  int      `json:"trialsA"`
	TrialsB  int      `json:"trialsB"`
	Worse    bool     `json:"worse"`
	Standing Standing `json:"standing"`
	// PValue is for "B is worse by more than the tolerance", before the correction for the number of tests.
	PValue *float64 `json:"pValue,omitempty"`
}

// totalNodeHours stands for the Bill where there are no prices. Either is judged as a whole, since moving work to another pool
// makes nothing worse.
var totalNodeHours = Metric{Scope: ScopeTrial, Name: "nodeHours", Unit: Hours}

// badness is 1 for a figure of which more is worse, -1 for one of which less is, and 0 for any other.
func (m Metric) badness() float64 {
	switch {
	case m.Name == LoadRPS, m.Name == LoadTokensPerSecond, m.Name == JobsFinished:
		return -1
	case m.Scope == ScopeStep, m == Bill, m == totalNodeHours,
		m.Scope == ScopeLoad && m.Unit == Milliseconds,
		slices.Contains([]string{LoadErrorShare, WaitP50, WaitP95, WaitMax}, m.Name),
		slices.Contains([]string{Preemptions, GPUHoursLost, GPUHoursStranded, JobCost}, m.Name):
		return 1
	}
	return 0
}

// AddFigures compares the figures of two sets of results. Tolerance is the share of A's by which B's may be worse.
// If a side has results of several scenarios, each is compared with its namesake.
func (c *Comparison) AddFigures(a, b []*Result, tolerance float64) {
	c.Tolerance = &tolerance
	apart := ofSeveralScenarios(a) || ofSeveralScenarios(b)
	priced := slices.ContainsFunc(a, (*Result).priced) && slices.ContainsFunc(b, (*Result).priced)
	inA, inB := samplesOf(a, apart, priced), samplesOf(b, apart, priced)
	both := maps.Clone(inA)
	maps.Copy(both, inB)
	keys := slices.SortedFunc(maps.Keys(both), func(x, y figureKey) int {
		return cmp.Or(cmp.Compare(x.scenario, y.scenario), x.compare(y.Metric))
	})
	c.Figures = make([]Change, len(keys))
	var tests []*shiftTest
	for i, key := range keys {
		change := &c.Figures[i]
		change.Name, change.Unit = key.String(), key.Unit
		change.A, change.MeanA, change.TrialsA = inA[key].summary()
		change.B, change.MeanB, change.TrialsB = inB[key].summary()
		switch {
		case change.A == nil:
			change.Standing = OnlyInB
		case change.B == nil:
			change.Standing = OnlyInA
		case key.badness() == 0:
			change.Standing = NotJudged
		default:
			tests = append(tests, newShiftTest(change, inA[key], inB[key], key.badness(), tolerance))
		}
	}
	judgeTogether(tests, oneSimulation(slices.Concat(a, b)))
	if slices.ContainsFunc(c.Figures, func(f Change) bool { return f.Worse }) {
		c.Verdict = Worse
	}
}

func ofSeveralScenarios(results []*Result) bool {
	return slices.ContainsFunc(results, func(r *Result) bool { return r.Scenario != results[0].Scenario })
}

// oneSimulation reports whether only their seeds set the results apart.
func oneSimulation(results []*Result) bool {
	return !slices.ContainsFunc(results, func(r *Result) bool { return !r.Simulated() || r.SameRun(results[0].Run) != nil })
}

func (r *Result) priced() bool {
	return slices.ContainsFunc(r.Figures, func(f Figure) bool { return f.Scope == ScopePool && f.Name == Cost })
}

type figureKey struct {
	scenario string
	Metric
}

func (k figureKey) String() string {
	words := []string{k.scenario, string(k.Scope), k.Subject, k.Name}
	if k.scenario != "" {
		words[0] += ":"
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}

// sample is a figure's values on one side.
type sample struct {
	values []float64
	// bySeed holds those of simulated trials again.
	bySeed map[uint64]float64
}

func (s sample) summary() (median, mean *float64, trials int) {
	if len(s.values) == 0 {
		return nil, nil, 0
	}
	sorted := slices.Sorted(slices.Values(s.values))
	return new(Median(sorted)), new(stat.Mean(sorted, nil)), len(sorted)
}

// samplesOf takes each figure from the first trials that have it, and a simulated seed of one input once.
func samplesOf(results []*Result, apart, priced bool) map[figureKey]sample {
	type trialID struct {
		digest, version string
		seed            uint64
	}
	samples, seen := map[figureKey]sample{}, map[trialID]bool{}
	total := totalNodeHours
	if priced {
		total = Bill
	}
	for _, r := range results {
		for _, trial := range r.unfold() {
			id := trialID{r.InputDigest, r.Version, trial.Seed}
			if len(trial.Measurements) == 0 || r.Simulated() && seen[id] {
				continue
			}
			seen[id] = seen[id] || r.Simulated()
			for _, m := range withTotal(trial.Measurements, total) {
				key := figureKey{Metric: m.Metric}
				if apart {
					key.scenario = r.Scenario
				}
				samples[key] = samples[key].with(m.Value, trial.Seed, r.Simulated())
			}
		}
	}
	return samples
}

func (s sample) with(value float64, seed uint64, simulated bool) sample {
	if len(s.values) == maxSamples {
		return s
	}
	if s.bySeed == nil {
		s.bySeed = map[uint64]float64{}
	}
	if simulated {
		s.bySeed[seed] = value
	}
	s.values = append(s.values, value)
	return s
}

// withTotal adds the sum over the pools of the figure that has total's name, unless the trial measured that itself.
func withTotal(measured []Measurement, total Metric) []Measurement {
	sum, pools := 0.0, 0
	for _, m := range measured {
		if m.Metric == total {
			return measured
		}
		if m.Scope == ScopePool && m.Name == total.Name {
			sum, pools = sum+m.Value, pools+1
		}
	}
	if pools == 0 {
		return measured
	}
	return append(measured, Measurement{total, sum})
}
