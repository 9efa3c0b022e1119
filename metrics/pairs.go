package metrics

import (
	"math"
	"slices"
)

// fewestPairs is how many seeds two sides must share for a test on pairs to beat one on the sides as a whole.
const fewestPairs = 10

// Pairs counts the seeds that both sides judged, and those of them that failed on one side only.
type Pairs struct {
	Total   int `json:"total"`
	OnlyInA int `json:"onlyInA"`
	OnlyInB int `json:"onlyInB"`
}

// ComparePaired compares two simulated runs on the same seeds.
func ComparePaired(a, b *Result, tolerance float64) *Comparison {
	c := Compare(a.Trials, b.Trials)
	pairs := PairsOf(a.Outcomes, b.Outcomes)
	switch {
	case pairs.Total != a.Trials.Total || pairs.Total != b.Trials.Total:
		// The pairs alone would be no fair sample: what skips a seed on one side may be what fails it on the other.
	case pairs.Total >= fewestPairs:
		c.Pairs = &pairs
		c.PValue = pairs.PValue()
		c.judgeRate(pairs.correlation(a.Trials, b.Trials))
	case pairs.Total > 0 && pairs.OnlyInB == pairs.Total:
		// As with a figure, trials that are too few for a test are judged by themselves.
		c.Verdict, c.RateVerdict, c.RunsNeeded, c.Detectable = Worse, Worse, 0, 0
	}
	if len(a.Figures)+len(b.Figures) > 0 {
		c.AddFigures([]*Result{a}, []*Result{b}, tolerance)
	}
	return c
}

// PairsOf takes the outcomes of two runs that began with the same seed.
func PairsOf(a, b []SeedOutcome) Pairs {
	var pairs Pairs
	judged := []Outcome{Passed, Failed}
	for i := range min(len(a), len(b)) {
		if a[i].Seed != b[i].Seed || !slices.Contains(judged, a[i].Outcome) || !slices.Contains(judged, b[i].Outcome) {
			continue
		}
		pairs.Total++
		switch a[i].Outcome {
		case b[i].Outcome:
		case Failed:
			pairs.OnlyInA++
		default:
			pairs.OnlyInB++
		}
	}
	return pairs
}

// PValue is that of McNemar's exact test, two-sided.
func (p Pairs) PValue() float64 {
	return min(1, 2*signTest(float64(max(p.OnlyInA, p.OnlyInB)), float64(min(p.OnlyInA, p.OnlyInB))))
}

// correlation is phi, with the correction of Newcombe's method 10 for paired rates.
func (p Pairs) correlation(a, b Trials) float64 {
	both := a.Failed - p.OnlyInA
	agreement := float64(both*(p.Total-both-p.OnlyInA-p.OnlyInB) - p.OnlyInA*p.OnlyInB)
	if agreement > 0 {
		agreement = max(0, agreement-float64(p.Total)/2)
	}
	if agreement == 0 {
		return 0
	}
	return agreement / math.Sqrt(float64(a.Failed*(a.Total-a.Failed))*float64(b.Failed*(b.Total-b.Failed)))
}
