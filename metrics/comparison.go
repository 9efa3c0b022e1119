package metrics

import (
	"math"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// Direction says how one side of a comparison stands to the other.
type Direction string

// Undecided does not mean "the same": more runs may still show a difference.
const (
	Worse     Direction = "worse"
	Better    Direction = "better"
	Undecided Direction = "undecided"
)

const (
	significance = 0.05
	power        = 0.8
)

// Comparison answers whether B is really worse than A.
type Comparison struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Verdict is Worse if a figure is, and otherwise RateVerdict.
	Verdict     Direction `json:"verdict"`
	RateVerdict Direction `json:"rateVerdict"`
	A           Trials    `json:"a"`
	B           Trials    `json:"b"`
	// Pairs is set where the rates were tested seed by seed.
	Pairs *Pairs `json:"pairs,omitempty"`
	// PValue is two-sided, and that of Fisher's exact test or, with Pairs, of McNemar's.
	PValue float64 `json:"pValue"`
	// Difference is B's rate less A's, and Interval its 95% interval by Newcombe's method.
	Difference float64    `json:"difference"`
	Interval   [2]float64 `json:"interval"`
	// RunsNeeded on each side would show a true difference of Detectable four times in five.
	// Both are set only while the rate's verdict is Undecided.
	RunsNeeded int      `json:"runsNeeded,omitempty"`
	Detectable float64  `json:"detectable,omitempty"`
	Figures    []Change `json:"figures"`
	// Tolerance is set if figures were compared.
	Tolerance *float64 `json:"tolerance,omitempty"`
	// Warnings name what was left out, and what else sets the sides apart.
	Warnings []string `json:"warnings"`
	Base     *Base    `json:"base,omitempty"`
}

// Compare tests b's failure rate against a's.
func Compare(a, b Trials) *Comparison {
	c := &Comparison{
		APIVersion: APIVersion, Kind: "Comparison", A: a, B: b, PValue: fisher(a, b), Difference: b.Rate - a.Rate,
		Figures: []Change{}, Warnings: []string{},
	}
	c.judgeRate(0)
	return c
}

// judgeRate goes by PValue. The correlation is that of the sides' outcomes, seed by seed.
func (c *Comparison) judgeRate(correlation float64) {
	a, b := c.A, c.B
	reach := func(x, y float64) float64 { return math.Sqrt(x*x - 2*correlation*x*y + y*y) }
	c.Interval = [2]float64{
		c.Difference - reach(b.Rate-b.Interval[0], a.Interval[1]-a.Rate),
		c.Difference + reach(b.Interval[1]-b.Rate, a.Rate-a.Interval[0]),
	}
	c.RunsNeeded, c.Detectable = 0, 0
	switch {
	case c.PValue < significance && c.Difference > 0:
		c.Verdict = Worse
	case c.PValue < significance:
		c.Verdict = Better
	default:
		c.Verdict, c.Detectable = Undecided, c.Difference
		if c.Difference == 0 {
			// No number of runs proves two rates equal, so aim at half of what is still possible.
			c.Detectable = c.Interval[1] / 2
			if a.Rate+c.Detectable > 1 {
				c.Detectable = c.Interval[0] / 2
			}
		}
		c.RunsNeeded = runsToTell(a.Rate, a.Rate+c.Detectable)
	}
	c.RateVerdict = c.Verdict
}

// fisher adds up the chance of every split of the failures that is no likelier than the one seen.
func fisher(a, b Trials) float64 {
	failed := a.Failed + b.Failed
	logChoose := func(n, k int) float64 { return combin.LogGeneralizedBinomial(float64(n), float64(k)) }
	logWays := func(inA int) float64 { return logChoose(a.Total, inA) + logChoose(b.Total, failed-inA) }
	// Splits that are exactly as likely must not be told apart by rounding.
	const slack = 1e-7
	seen, scale := logWays(a.Failed), logChoose(a.Total+b.Total, failed)
	var asRare, all float64
	for inA := max(0, failed-b.Total); inA <= min(failed, a.Total); inA++ {
		ways := logWays(inA)
		chance := math.Exp(ways - scale)
		all += chance
		if ways <= seen+slack {
			asRare += chance
		}
	}
	return asRare / all
}

// runsToTell is the size of each of two samples by Fleiss's formula, whose continuity correction tracks Fisher's test.
func runsToTell(p, q float64) int {
	gap, pooled := math.Abs(p-q), (p+q)/2
	spread := z95*math.Sqrt(2*pooled*(1-pooled)) + distuv.UnitNormal.Quantile(power)*math.Sqrt(p*(1-p)+q*(1-q))
	plain := spread * spread / (gap * gap)
	correction := 1 + math.Sqrt(1+4/(plain*gap))
	return int(math.Ceil(min(plain/4*correction*correction, 1<<53)))
}
