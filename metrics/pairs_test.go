package metrics

import (
	"math"
	"slices"
	"testing"
)

// pairedRuns has as many seeds as are given that fail in both, only in A, only in B, and in neither.
func pairedRuns(counts ...int) (a, b *Result) {
	var inA, inB Tally
	outcomes, seed := [][2]Outcome{{Failed, Failed}, {Failed, Passed}, {Passed, Failed}, {Passed, Passed}, {Passed, Skipped}}, uint64(0)
	for kind, count := range counts {
		for range count {
			seed++
			inA.Add(Trial{Seed: seed, Outcome: outcomes[kind][0]})
			inB.Add(Trial{Seed: seed, Outcome: outcomes[kind][1]})
		}
	}
	return inA.Result(Run{}), inB.Result(Run{})
}

func TestPairsShowWhatTheRatesHide(t *testing.T) {
	a, b := pairedRuns(30, 0, 8, 62)
	c := ComparePaired(a, b, 0.1)
	if c.Verdict != Worse || math.Abs(c.PValue-2.0/256) > 1e-12 || c.Interval[0] <= 0 || Compare(a.Trials, b.Trials).Verdict != Undecided {
		t.Errorf("got %+v, want worse by the pairs alone, with p = 2/2^8", c)
	}
	a, b = pairedRuns(30, 0, 8, 62, 1)
	if c := ComparePaired(a, b, 0.1); c.Pairs != nil || c.Verdict != Undecided {
		t.Errorf("got %+v, want no pairing where one side skips a seed", c)
	}
}

func TestThePairedIntervalHoldsTheDifference(t *testing.T) {
	counts := []int{0, 1, 12, 500}
	for i := range 256 {
		a, b := pairedRuns(counts[i%4], counts[i/4%4], counts[i/16%4], counts[i/64])
		c := ComparePaired(a, b, 0.1)
		if !(c.Interval[0] <= c.Difference && c.Difference <= c.Interval[1] && c.PValue <= 1) {
			t.Errorf("got %+v", c)
		}
	}
}

func TestAFindingIsNewOnlyIfThereIsOneMore(t *testing.T) {
	at := func(file string, line int) Finding { return Finding{Rule: "r", Message: "m", File: file, Line: line} }
	fresh, old := NewFindings([]Finding{at("b", 3), at("gone", 1)}, []Finding{at("a", 1), at("a", 2), at("b", 9)})
	if !slices.Equal(fresh, []Finding{at("a", 2)}) || len(old) != 2 {
		t.Errorf("got the new %v and the old %v", fresh, old)
	}
}
