package study

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Case is a scenario, and what its real runs measured.
type Case struct {
	Scenario *spec.Scenario
	Runs     map[metrics.Metric][]float64
}

func calibratorOf(cases []Case, trials int, runner Runner) *calibrator {
	c := &calibrator{Calibrating: Calibrating{Seed: 1, Trials: trials}, runner: runner}
	for _, one := range cases {
		timed := slices.DeleteFunc(slices.Collect(maps.Keys(one.Runs)), func(m metrics.Metric) bool {
			return !TellsSpeed(m, slices.Min(one.Runs[m]))
		})
		slices.SortFunc(timed, func(a, b metrics.Metric) int {
			return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.Name, b.Name))
		})
		c.conditions = append(c.conditions, &condition{scenario: one.Scenario, metrics: timed, fitted: one.Runs})
	}
	return c
}

// Fit is the fit of Calibrate, over all the runs of several scenarios. It starts from the first one's timing and costs.
func Fit(ctx context.Context, cases []Case, trials int, runner Runner) (Profile, error) {
	start := withDelays(profileOf(&cases[0].Scenario.Environment))
	fitted, _, err := calibratorOf(cases, trials, runner).fit(ctx, start, knobsOf(start))
	return fitted, err
}

// Gaps holds each figure of a case against the simulator, on seeds that no fit uses.
func Gaps(ctx context.Context, one Case, trials int, runner Runner) ([]metrics.Gap, error) {
	c := calibratorOf([]Case{one}, trials, runner)
	result, err := c.simulate(ctx, c.conditions[0], profileOf(&one.Scenario.Environment), unfittedSeed(c.Seed), trials)
	if err != nil {
		return nil, err
	}
	var gaps []metrics.Gap
	for metric, runs := range one.Runs {
		gaps = append(gaps, newGap(metric, result, runs))
	}
	return gaps, nil
}
