package study

import (
	"cmp"

	"github.com/raysim/raysim/metrics"
)

func newCandidate(result *metrics.Result) metrics.Candidate {
	c := metrics.Candidate{Verdict: result.Verdict, Trials: result.Trials, Cause: topCause(result, metrics.Failed), Loads: result.Loads}
	if len(result.Outcomes) > 0 {
		c.Seed = result.Outcomes[0].Seed
	}
	c.WaitP95 = cmp.Or(highestMedian(result, metrics.ScopeQueue, metrics.WaitP95), highestMedian(result, metrics.ScopeTrial, metrics.WaitP95))
	c.Preemptions = highestMedian(result, metrics.ScopeTrial, metrics.Preemptions)
	c.CutShort, c.Budget = figureOf(result, cutShort) != nil, highestMedian(result, scopeAtMost, metrics.Cost)
	for _, figure := range result.Figures {
		switch {
		case figure.Metric == metrics.Bill:
			c.Cost, c.CostRange = &figure.Mean, &[2]float64{figure.P5, figure.P95}
		case figure.Scope == scopeNamed:
			c.Figures = append(c.Figures, metrics.NamedFigure{
				Name: figure.Name, Unit: figure.Unit, Median: figure.Median, P5: figure.P5, P95: figure.P95, Trials: len(figure.Samples),
				AtMost: highestMedian(result, scopeAtMost, figure.Name), AtLeast: highestMedian(result, scopeAtLeast, figure.Name),
			})
		}
	}
	return c
}

func topCause(result *metrics.Result, outcome metrics.Outcome) string {
	for _, cause := range result.Causes {
		if cause.Outcome == outcome {
			return cause.Cause
		}
	}
	return ""
}

// highestMedian is over the subjects of a metric, and nil if nothing measured it.
func highestMedian(result *metrics.Result, scope metrics.Scope, name string) *float64 {
	var highest *float64
	for _, figure := range result.Figures {
		if figure.Scope == scope && figure.Name == name && (highest == nil || figure.Median > *highest) {
			highest = &figure.Median
		}
	}
	return highest
}
