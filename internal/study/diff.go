package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/raysim/raysim/metrics"
)

// Diff sets a simulated result beside a real one. With a maxError, a figure that is off by more makes them differ.
func Diff(sim, observed *metrics.Result, maxError *float64) *metrics.Diff {
	d := &metrics.Diff{
		APIVersion: metrics.APIVersion, Kind: "Diff", Sim: sideOf(sim), Real: sideOf(observed),
		Figures: []metrics.Gap{}, Findings: []metrics.Finding{},
	}
	for _, figure := range observed.Figures {
		d.Figures = append(d.Figures, newGap(figure.Metric, sim, figure.Values()))
	}
	// The simulator also keeps books that no real target does. Only a missing time or rate says something.
	for _, figure := range sim.Figures {
		if isTimed(figure.Metric) && figureOf(observed, figure.Metric) == nil {
			d.Figures = append(d.Figures, newGap(figure.Metric, sim, nil))
		}
	}
	d.MeanError = meanError(d.Figures)
	d.Verdict = metrics.Verdict{Status: metrics.Holds, Reason: "nothing in the outcomes of their trials tells them apart"}
	if why := disagreement(sim, observed, d.Figures, maxError); why != "" {
		d.Verdict = metrics.Verdict{Status: metrics.Fails, Reason: why}
	}
	if sim.InputDigest != observed.InputDigest {
		d.Findings = append(d.Findings,
			otherInput(observed, "the two were not run on the same input: a parameter, a file or environment.timing differs"))
	}
	return d
}

func otherInput(result *metrics.Result, message string) metrics.Finding {
	return metrics.Finding{Severity: metrics.Warning, Rule: "other-input", Object: "scenario " + result.Scenario, Message: message}
}

func sideOf(result *metrics.Result) metrics.Side {
	return metrics.Side{Run: result.Run, Verdict: result.Verdict, Trials: result.Trials, Cause: topCause(result, metrics.Failed)}
}

func disagreement(sim, observed *metrics.Result, gaps []metrics.Gap, maxError *float64) string {
	s, r := sim.Trials, observed.Trials
	// A few real trials can show no more than that they never go as the simulator's do.
	if math.Abs(s.Rate-r.Rate) == 1 || metrics.Compare(s, r).Verdict != metrics.Undecided {
		return fmt.Sprintf("%d of %d simulated trials failed, and %d of %d real ones", s.Failed, s.Total, r.Failed, r.Total)
	}
	top := slices.IndexFunc(observed.Causes, isFailure)
	if top >= 0 && s.Failed > 0 && !slices.ContainsFunc(sim.Causes, sameCause(observed.Causes[top])) {
		return "the real trials fail for a cause that no simulated one has"
	}
	return tooFarOff(gaps, maxError)
}

func tooFarOff(gaps []metrics.Gap, maxError *float64) string {
	for _, gap := range gaps {
		if maxError == nil || !isTimed(gap.Metric) {
			continue
		}
		if gap.Error == nil {
			return fmt.Sprintf("the %s of %s %s cannot be compared", gap.Name, gap.Scope, gap.Subject)
		}
		if off := math.Abs(*gap.Error); off > *maxError {
			return fmt.Sprintf("the %s of %s %s is off by %s, which is over %s",
				gap.Name, gap.Scope, gap.Subject, metrics.Percent(off), metrics.Percent(*maxError))
		}
	}
	return ""
}

func isFailure(cause metrics.Cause) bool { return cause.Outcome == metrics.Failed }

// sameCause lets one chain go further than the other, since a real target cannot see into Ray.
func sameCause(a metrics.Cause) func(metrics.Cause) bool {
	return func(b metrics.Cause) bool {
		return isFailure(b) && (strings.HasPrefix(a.Key+"/", b.Key+"/") || strings.HasPrefix(b.Key+"/", a.Key+"/"))
	}
}

// isTimed reports whether a figure is a named expectation's time, or a load's rate or latency.
func isTimed(metric metrics.Metric) bool {
	return metric.Scope == metrics.ScopeStep || metric.Scope == metrics.ScopeLoad && metric.Unit != metrics.Fraction
}

func figureOf(result *metrics.Result, metric metrics.Metric) *metrics.Figure {
	if i := slices.IndexFunc(result.Figures, func(f metrics.Figure) bool { return f.Metric == metric }); i >= 0 {
		return &result.Figures[i]
	}
	return nil
}

func newGap(metric metrics.Metric, sim *metrics.Result, observed []float64) metrics.Gap {
	gap := metrics.Gap{Metric: metric, RealTrials: len(observed)}
	if figure := figureOf(sim, metric); figure != nil {
		gap.Sim = &figure.Median
	}
	if len(observed) == 0 {
		return gap
	}
	gap.Real, gap.RealRange = new(metrics.Median(observed)), [2]float64{slices.Min(observed), slices.Max(observed)}
	switch {
	case gap.Sim == nil:
	case *gap.Sim == *gap.Real:
		gap.Error = new(0.0)
	case *gap.Real != 0:
		gap.Error = new((*gap.Sim - *gap.Real) / *gap.Real)
	}
	return gap
}

func meanError(gaps []metrics.Gap) *float64 {
	var sizes []float64
	for _, gap := range gaps {
		if gap.Error != nil && isTimed(gap.Metric) {
			sizes = append(sizes, math.Abs(*gap.Error))
		}
	}
	if len(sizes) == 0 {
		return nil
	}
	return new(stat.Mean(sizes, nil))
}
