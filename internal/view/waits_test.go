package view

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestWaitsAgreeWithSorting(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var waits Waits
		var now time.Duration
		var open, ended []time.Duration
		t.Repeat(map[string]func(*rapid.T){
			"pass":  func(t *rapid.T) { now += time.Duration(rapid.IntRange(1, 50).Draw(t, "time")) },
			"begin": func(*rapid.T) { waits.Begin(now); open = append(open, now) },
			"end": func(t *rapid.T) {
				if len(open) > 0 {
					i := rapid.IntRange(0, len(open)-1).Draw(t, "which")
					waits.End(open[i], now)
					ended, open = append(ended, now-open[i]), slices.Delete(open, i, i+1)
				}
			},
			"ask": func(t *rapid.T) {
				all := slices.Clone(ended)
				for _, since := range open {
					all = append(all, now-since)
				}
				slices.Sort(all)
				p := rapid.SampledFrom([]float64{0.25, 0.5, 0.9375, 1}).Draw(t, "p")
				var want time.Duration
				if len(all) > 0 {
					want = all[int(math.Ceil(p*float64(len(all))))-1]
				}
				if got := waits.Quantile(p, now); got != want {
					t.Fatalf("quantile %v of %v = %v, want %v", p, all, got, want)
				}
			},
		})
	})
}
