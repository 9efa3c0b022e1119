package study

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Calibrating says what to fit to what.
type Calibrating struct {
	// Compile gives the scenario for the parameters of a real run.
	Compile    func(params map[string]string) (*spec.Scenario, error)
	Results    []saved.File
	Recordings []Recording
	Seed       uint64
	// Trials is how many the simulator plays for each guess, and may be 0.
	Trials int
}

// condition is the real trials that share their parameters.
type condition struct {
	scenario *spec.Scenario
	// trials is how many are played for each guess, unless the user says.
	trials int
	// fitted and heldOut are the values of each of metrics, in the two halves of the trials.
	metrics         []metrics.Metric
	fitted, heldOut map[metrics.Metric][]float64
}

type calibrator struct {
	Calibrating
	report     *metrics.Calibration
	runner     Runner
	conditions []*condition
}

const usualTrials = 16

// Calibrate fits a profile to every other real trial, and measures the simulator's error on the rest.
func Calibrate(ctx context.Context, task Calibrating, runner Runner) (*metrics.Calibration, *Profile, error) {
	report := &metrics.Calibration{APIVersion: metrics.APIVersion, Kind: "Calibration", Findings: []metrics.Finding{}}
	c := &calibrator{Calibrating: task, runner: runner, report: report}
	for _, result := range task.Results {
		if err := c.add(result); err != nil {
			return nil, nil, err
		}
	}
	err := c.addRecordings()
	if err != nil {
		return nil, nil, err
	}
	if c.report.HeldOut == 0 && (len(task.Results) > 0 || len(task.Recordings) == 0) {
		return nil, nil, input.Errorf("calibration needs 2 real trials with a time, a rate or a latency, "+
			"one to fit and one to check it on, and there are %d", c.report.Fitted).
			WithMend("run with --trials 4 or more; a load is measured, and so is an expectation that has a name and a within")
	}
	own, fitted, err := c.fitAll(ctx)
	if err != nil {
		return nil, nil, err
	}
	c.report.Scenario, c.report.Settings = c.conditions[0].scenario.Name, fitted.changesFrom(own)
	c.report.Before, err = c.accuracy(ctx, own)
	if err == nil {
		c.report.After, err = c.accuracy(ctx, fitted)
	}
	return c.report, &fitted, err
}

func (c *calibrator) add(result saved.File) error {
	at := input.Position{File: result.Name}
	scenario, err := c.Compile(result.Params)
	if bad, ok := errors.AsType[*input.Error](err); ok && bad.File == "" {
		return at.Errorf("its parameters do not suit the scenario: %s", bad.Cause).WithMend("give the scenario that was run")
	}
	switch {
	case err != nil:
		return err
	case scenario.Name != result.Scenario:
		return at.Errorf("this is a result of the scenario %q, not of %q", result.Scenario, scenario.Name).
			WithMend("give the scenario that was run")
	case scenario.Digest != result.InputDigest:
		c.warn(otherInput(result.Result, "it has changed since "+result.Name+" was run, which matters unless only its environment did"))
	}
	i := slices.IndexFunc(c.conditions, func(known *condition) bool { return maps.Equal(known.scenario.Params, scenario.Params) })
	if i < 0 {
		i = len(c.conditions)
		c.conditions = append(c.conditions, &condition{
			scenario: scenario, trials: usualTrials, fitted: map[metrics.Metric][]float64{}, heldOut: map[metrics.Metric][]float64{},
		})
	}
	for _, trial := range result.Outcomes {
		c.deal(c.conditions[i], result.Figures, trial.Seed)
	}
	return nil
}

func (c *calibrator) warn(finding metrics.Finding) {
	c.report.Findings = appendNew(c.report.Findings, []metrics.Finding{finding})
}

// TellsSpeed is false for a 0, which is what a load without one success has, and to which no ratio can be taken.
func TellsSpeed(metric metrics.Metric, value float64) bool { return isTimed(metric) && value > 0 }

// deal hands trials to the two halves in turn, so that a drift of the machine falls on both alike.
func (c *calibrator) deal(to *condition, figures []metrics.Figure, seed uint64) {
	half, count := to.fitted, &c.report.Fitted
	if c.report.Fitted > c.report.HeldOut {
		half, count = to.heldOut, &c.report.HeldOut
	}
	measured := 0
	for _, figure := range figures {
		if value, ok := figure.Samples[seed]; ok && TellsSpeed(figure.Metric, value) {
			half[figure.Metric], measured = append(half[figure.Metric], value), 1
			if !slices.Contains(to.metrics, figure.Metric) {
				to.metrics = append(to.metrics, figure.Metric)
			}
		}
	}
	*count += measured
}

func (c *calibrator) simulate(ctx context.Context, of *condition, profile Profile, seed uint64, trials int) (*metrics.Result, error) {
	// Otherwise the slow trials would drop out of a figure, and a slow profile would look quick.
	scenario := of.scenario.WithLaterDeadlines(20)
	scenario.Trials = trials
	profile.applyTo(&scenario.Environment)
	result, err := c.runner(ctx, Batch{Scenario: scenario, Seed: seed, Label: "calibrating"})
	switch {
	case err != nil:
		return nil, err
	case result.Interrupted:
		return nil, errors.New("interrupted; no profile was written")
	case result.Trials.Broken > 0:
		return nil, errors.New("a simulated trial broke: " + topCause(result, metrics.Broken))
	}
	return result, nil
}

// unreached is the miss of a figure that the simulated trials end before: it counts as off by a factor of 20.
const unreached = 3.0

// misses are how far a profile is from the fitted half, as logarithms of ratios.
func (c *calibrator) misses(ctx context.Context, profile Profile) ([]float64, error) {
	var misses []float64
	for _, condition := range c.conditions {
		if len(condition.fitted) == 0 {
			continue
		}
		result, err := c.simulate(ctx, condition, profile, c.Seed, cmp.Or(c.Trials, condition.trials))
		if err != nil {
			return nil, err
		}
		for _, metric := range condition.metrics {
			switch observed, figure := condition.fitted[metric], figureOf(result, metric); {
			case len(observed) == 0:
			case figure == nil:
				misses = append(misses, unreached)
			default:
				misses = append(misses, weight(metric)*meanMiss(figure, metrics.Median(observed)))
			}
		}
	}
	return misses, nil
}

// meanMiss moves smoothly with a setting, where a median would jump from one period of a controller to the next.
func meanMiss(figure *metrics.Figure, observed float64) float64 {
	sum := 0.0
	for _, seed := range slices.Sorted(maps.Keys(figure.Samples)) {
		sum += max(-unreached, math.Log(figure.Samples[seed]/observed))
	}
	return sum / float64(len(figure.Samples))
}

// weight is lower for the tail, which differs most between real runs.
func weight(metric metrics.Metric) float64 {
	if metric.Name == metrics.LoadP99 {
		return 0.4
	}
	return 1
}

func unfittedSeed(seed uint64) uint64 { return random.TrialSeed(seed, spec.MaxTrials+1) }

// accuracy uses more seeds than the fit did, and other ones.
func (c *calibrator) accuracy(ctx context.Context, profile Profile) (metrics.Accuracy, error) {
	gaps := []metrics.Gap{}
	for _, condition := range c.conditions {
		if len(condition.heldOut) == 0 {
			continue
		}
		result, err := c.simulate(ctx, condition, profile, unfittedSeed(c.Seed), min(4*cmp.Or(c.Trials, condition.trials), spec.MaxTrials))
		if err != nil {
			return metrics.Accuracy{}, err
		}
		for _, metric := range condition.metrics {
			if observed := condition.heldOut[metric]; len(observed) > 0 {
				gap := newGap(metric, result, observed)
				gap.Params = c.telling(condition)
				gaps = append(gaps, gap)
			}
		}
	}
	return metrics.Accuracy{MeanError: meanError(gaps), Figures: gaps}, nil
}

// telling picks the parameters in which a condition differs from another.
func (c *calibrator) telling(of *condition) map[string]string {
	params := maps.Clone(of.scenario.Params)
	maps.DeleteFunc(params, func(name, value string) bool {
		return !slices.ContainsFunc(c.conditions, func(other *condition) bool { return other.scenario.Params[name] != value })
	})
	return params
}
