package past

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// IsZero reports whether nothing is known.
func (s Spread) IsZero() bool { return s.Mean == 0 && len(s.Quantiles) == 0 }

// At is the quantile of that share, or 0 if it is not among those known.
func (s Spread) At(p float64) float64 {
	i := slices.IndexFunc(s.Quantiles, func(q Quantile) bool { return math.Abs(q.P-p) < 1e-9 })
	if i < 0 {
		return 0
	}
	return s.Quantiles[i].Value
}

// spreadOf sums up values, which it sorts.
func spreadOf(values []float64) Spread {
	if len(values) == 0 {
		return Spread{}
	}
	slices.Sort(values)
	spread := Spread{Mean: stat.Mean(values, nil)}
	for _, p := range []float64{0.5, 0.95, 0.99} {
		spread.Quantiles = append(spread.Quantiles, Quantile{p, stat.Quantile(p, stat.Empirical, values, nil)})
	}
	return spread
}

// LogNormal has the spread's tail, and its mean or else its median: a histogram's quantiles are coarse, and its mean is exact.
func (s Spread) LogNormal() (median, p95 float64) {
	const widest = 2.5
	median = cmp.Or(s.At(0.5), s.Mean)
	sigma := math.Sqrt(2 * math.Log(max(1, s.Mean/median)))
	if tail := slices.IndexFunc(s.Quantiles, func(q Quantile) bool { return q.P >= 0.9 && q.P < 1 }); tail >= 0 && s.At(0.5) > 0 {
		sigma = math.Log(max(1, s.Quantiles[tail].Value/median)) / distuv.UnitNormal.Quantile(s.Quantiles[tail].P)
	}
	sigma = min(sigma, widest)
	if s.Mean > 0 {
		median = s.Mean * math.Exp(-sigma*sigma/2)
	}
	return median, median * math.Exp(sigma*distuv.UnitNormal.Quantile(0.95))
}
