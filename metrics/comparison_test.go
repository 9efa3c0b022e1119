package metrics

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestCompare(t *testing.T) {
	for name, tc := range map[string]struct {
		a, b    Trials
		pValue  float64
		verdict Direction
	}{
		"worse":                 {NewTrials(1, 50), NewTrials(6, 25), 0.0047, Worse},
		"better":                {NewTrials(6, 25), NewTrials(1, 50), 0.0047, Better},
		"not shown":             {NewTrials(1, 50), NewTrials(5, 50), 0.2044, Undecided},
		"just short":            {NewTrials(1, 50), NewTrials(7, 50), 0.0594, Undecided},
		"first count to differ": {NewTrials(1, 50), NewTrials(8, 50), 0.0309, Worse},
		"the lady tasting tea":  {NewTrials(0, 4), NewTrials(4, 4), 2.0 / 70, Worse},
		"no failures":           {NewTrials(0, 25), NewTrials(0, 25), 1, Undecided},
		"only failures":         {NewTrials(3, 3), NewTrials(5, 5), 1, Undecided},
	} {
		t.Run(name, func(t *testing.T) {
			got := Compare(tc.a, tc.b)
			if math.Abs(got.PValue-tc.pValue) > 1e-4 || got.Verdict != tc.verdict {
				t.Errorf("got p = %.5f, %s; want %.5f, %s", got.PValue, got.Verdict, tc.pValue, tc.verdict)
			}
			if open := tc.verdict == Undecided; open != (got.RunsNeeded > 0) {
				t.Errorf("got %d runs needed for the verdict %s", got.RunsNeeded, got.Verdict)
			}
		})
	}
}

func TestIntervalOfTheDifference(t *testing.T) {
	got := Compare(NewTrials(48, 80), NewTrials(56, 70)).Interval
	if want := [2]float64{0.0524, 0.3339}; math.Abs(got[0]-want[0]) > 1e-4 || math.Abs(got[1]-want[1]) > 1e-4 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRunsNeededGiveThePromisedPower(t *testing.T) {
	n := Compare(NewTrials(1, 50), NewTrials(5, 50)).RunsNeeded
	a, b := distuv.Binomial{N: float64(n), P: 0.02}, distuv.Binomial{N: float64(n), P: 0.1}
	shown := 0.0
	for inA := range 20 {
		for inB := range 50 {
			if Compare(NewTrials(inA, n), NewTrials(inB, n)).Verdict == Worse {
				shown += a.Prob(float64(inA)) * b.Prob(float64(inB))
			}
		}
	}
	if shown < 0.8 || shown > 0.86 {
		t.Errorf("%d runs show the difference with a chance of %.3f, want a little over 0.8", n, shown)
	}
}

func TestCompareIsSymmetric(t *testing.T) {
	counts := rapid.Custom(func(t *rapid.T) Trials {
		total := rapid.IntRange(1, 500).Draw(t, "total")
		return NewTrials(rapid.IntRange(0, total).Draw(t, "failed"), total)
	})
	seeded.Check(t, func(t *rapid.T) {
		a, b := counts.Draw(t, "a"), counts.Draw(t, "b")
		there, back := Compare(a, b), Compare(b, a)
		if !(there.PValue <= 1 && math.Abs(there.PValue-back.PValue) < 1e-9 && math.Abs(there.Interval[0]+back.Interval[1]) < 1e-9) {
			t.Errorf("got %+v, but %+v the other way round", there, back)
		}
	})
}
