package study

import (
	"cmp"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/metrics"
)

// DiffRecord sets a simulated result beside what another program recorded, which has figures and no verdict.
func DiffRecord(sim *metrics.Result, record *past.Record, maxError *float64) (*metrics.Diff, error) {
	figures := past.Waits(record.Jobs)
	names := slices.Sorted(maps.Keys(sim.Loads))
	for i := range record.Loads {
		name := past.LoadName(i, len(record.Loads), "")
		if len(names) == 1 && len(record.Loads) == 1 {
			name = names[0]
		}
		if !slices.Contains(names, name) {
			return nil, input.Position{File: record.Source}.Errorf("the simulated result has no one load to set beside this").
				WithMend("run a scenario with one load, or name the right one %s", name)
		}
		figures = append(figures, record.Loads[i].Figures(name)...)
	}
	d := &metrics.Diff{
		APIVersion: metrics.APIVersion, Kind: "Diff", Sim: sideOf(sim), Findings: []metrics.Finding{},
		Real: metrics.Side{Run: metrics.Run{Scenario: sim.Scenario, Target: record.Source, Assumptions: []metrics.Assumption{}}},
	}
	for _, figure := range figures {
		d.Figures = append(d.Figures, newGap(figure.Metric, sim, []float64{figure.Value}))
	}
	if !slices.ContainsFunc(d.Figures, func(gap metrics.Gap) bool { return isTimed(gap.Metric) || gap.Unit == metrics.Seconds }) {
		return nil, input.Position{File: record.Source}.Errorf("it records no wait, rate or latency").WithMend("give one that does")
	}
	limit := *cmp.Or(maxError, new(usualMaxError))
	d.MeanError = meanError(d.Figures)
	d.Verdict = metrics.Verdict{Status: metrics.Holds, Reason: "no recorded figure is off by over " + metrics.Percent(limit)}
	if why := cmp.Or(tooFarOff(d.Figures, &limit), waitOrFailuresOff(d.Figures, limit)); why != "" {
		d.Verdict = metrics.Verdict{Status: metrics.Fails, Reason: why}
	}
	return d, nil
}

// usualMaxError stands in for --max-error where figures are all that can differ.
const usualMaxError = 0.25

// waitOrFailuresOff passes over what a source does not resolve.
func waitOrFailuresOff(gaps []metrics.Gap, limit float64) string {
	for _, gap := range gaps {
		beside := metrics.Recorded{Real: *gap.Real, Simulated: gap.Sim, Unit: gap.Unit}
		if !isTimed(gap.Metric) && beside.Gap() > limit {
			return gap.Path() + " is off by over " + metrics.Percent(limit)
		}
	}
	return ""
}
