package metrics

import (
	"math"
	"sort"
	"strconv"
)

// z95 is the standard normal quantile for a two-sided 95% interval.
const z95 = 1.959963984540054

// Trials counts outcomes. Total counts only the judged trials, so Rate is Failed over Total.
type Trials struct {
	Total  int     `json:"total"`
	Failed int     `json:"failed"`
	Rate   float64 `json:"rate"`
	// Interval is the 95% Wilson interval of Rate.
	Interval [2]float64 `json:"interval"`
	Skipped  int        `json:"skipped"`
	Broken   int        `json:"broken"`
}

// NewTrials returns the failure rate of failed in total, with its interval.
func NewTrials(failed, total int) Trials {
	t := Trials{Total: total, Failed: failed, Interval: [2]float64{0, 1}}
	if total > 0 {
		t.Rate = float64(failed) / float64(total)
		t.Interval = wilson(t.Rate, float64(total))
	}
	return t
}

func wilson(rate, n float64) [2]float64 {
	const z2 = z95 * z95
	centre := (rate + z2/(2*n)) / (1 + z2/n)
	reach := z95 * math.Sqrt(rate*(1-rate)/n+z2/(4*n*n)) / (1 + z2/n)
	interval := [2]float64{centre - reach, centre + reach}
	// Rounding must not move an end that is exact.
	switch rate {
	case 0:
		interval[0] = 0
	case 1:
		interval[1] = 1
	}
	return interval
}

// TrialsToShow is the fewest trials whose interval lies within limit, if they fail at the given rate.
func TrialsToShow(rate, limit float64) int {
	return 1 + sort.Search(math.MaxInt32, func(n int) bool { return wilson(rate, float64(n+1))[1] <= limit })
}

// Percent writes a fraction with as many digits as a reader needs: "0%", "0.04%", "2.5%", "24%".
func Percent(fraction float64) string {
	percent, scale := 100*fraction, 10.0
	if nearest := min(percent, 100-percent); nearest > 0 && nearest < 1 {
		scale = math.Pow(10, 1-math.Floor(math.Log10(nearest)))
	}
	return strconv.FormatFloat(math.Round(percent*scale)/scale, 'f', -1, 64) + "%"
}
