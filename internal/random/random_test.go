package random

import (
	"math"
	"slices"
	"testing"
)

func TestDrawsFollowTheirDistribution(t *testing.T) {
	for name, c := range map[string]struct {
		Number
		median, p95 float64
	}{
		"constant":    {Fixed(3.0), 3, 3},
		"uniform":     {Between(10.0, 30), 20, 29},
		"exponential": {Number{Family: Exponential, A: 10}, 10 * math.Ln2, 10 * math.Log(20)},
		"lognormal":   {Skewed(2.0, 9), 2, 9},
		"normal":      {Number{Family: Normal, A: 100, B: 10}, 100, 116.45},
		"choice":      {Number{Family: Choice, Values: []float64{1, 5, 7}}, 5, 7},
	} {
		stream, draws := New(1, name, ""), make([]float64, 40_000)
		for i := range draws {
			draws[i] = c.Draw(&stream)
		}
		slices.Sort(draws)
		if median, p95 := draws[20_000], draws[38_000]; math.Abs(median/c.median-1) > 0.03 || math.Abs(p95/c.p95-1) > 0.03 {
			t.Errorf("%s has median %g and p95 %g, want %g and %g", name, median, p95, c.median, c.p95)
		}
	}
}

func TestShardsDoNotOverlap(t *testing.T) {
	seen := map[uint64]bool{}
	for run := range uint64(20) {
		for index := range 5000 {
			seed := TrialSeed(run, index)
			if seen[seed] || seed >= 1<<53 || index == 0 && seed != run {
				t.Fatalf("trial %d of run %d has seed %d", index, run, seed)
			}
			seen[seed] = true
		}
	}
}

func TestKeysDoNotRunTogether(t *testing.T) {
	if New(1, "ab", "c") == New(1, "a", "bc") || New(1, "a", "") == New(1, "", "a") {
		t.Error("two objects share a stream")
	}
}
