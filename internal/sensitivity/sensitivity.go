// Package sensitivity finds which of a run's assumptions decide its verdict, by playing its seeds again with each taken other ways.
package sensitivity

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

const (
	// mostTrials bounds each play, unless the flake limit takes more to show.
	mostTrials = 5000
	// significance is for all variants together.
	significance = 0.05
)

var errInterrupted = errors.New("the search was interrupted")

// Subject is a simulated run that has ended.
type Subject struct {
	Scenario *spec.Scenario
	Options  trial.Options
	Result   *metrics.Result

	Simulator func(*spec.Scenario) (trial.Target, error)
	Doubt     func(metrics.Assumption, *spec.Scenario) *model.Doubt
	// Progress is told of each trial, and of how many of the assumptions are done.
	Progress func(done int)
}

type search struct {
	Subject
	// trials is how many of the run's seeds are played again.
	trials int
	// threshold is the p at which one variant is shown to move the rate.
	threshold float64
	done      int
	// outcomes are those of the scenario as it is, on as many seeds as were needed so far.
	outcomes []metrics.SeedOutcome
}

// Test returns the run's assumptions, each with whether it decides or why that is untested.
func Test(ctx context.Context, subject Subject) []metrics.Assumption {
	run := subject.Result
	s := &search{Subject: subject, trials: min(len(run.Outcomes), bound(run.MaxFlakeRate)), outcomes: run.Outcomes}
	assumptions := slices.Clone(run.Assumptions)
	doubts, variants := make([]*model.Doubt, len(assumptions)), 0
	for i, a := range assumptions {
		doubts[i] = s.Doubt(a, s.Scenario)
		variants += len(doubts[i].Variants)
	}
	s.threshold = significance / float64(max(variants, 1))
	obstacle, atEdge := s.obstacle(), atEdge(run)
	for i, doubt := range doubts {
		found := &metrics.Sensitivity{
			Untested: cmp.Or(doubt.Untested, obstacle), Settle: doubt.Settle, RunTrials: len(run.Outcomes), MaxFlakeRate: run.MaxFlakeRate,
		}
		if found.Untested == "" {
			assumptions[i].Decides = s.test(ctx, run.Assumptions[i], doubt.Variants, found)
		}
		assumptions[i].Sensitivity, s.done = found, i+1
		atEdge = atEdge || slices.ContainsFunc(found.Ways, func(w metrics.Way) bool { return w.ByChance })
	}
	for _, a := range assumptions {
		a.Sensitivity.AtEdge = atEdge
	}
	return assumptions
}

func bound(limit *float64) int {
	if limit == nil || *limit == 0 {
		return mostTrials
	}
	return max(mostTrials, 2*metrics.TrialsToShow(0, *limit))
}

func judged(verdict metrics.Verdict) bool {
	return slices.Contains([]metrics.Status{metrics.Holds, metrics.Fails, metrics.Unproven}, verdict.Status)
}

// obstacle says why nothing can be tested, or is "".
func (s *search) obstacle() string {
	run := s.Result
	switch {
	case !judged(run.Verdict):
		return "the run has no verdict to turn"
	case s.trials < len(run.Outcomes) && statusOf(run.Run, run.Outcomes[:s.trials]) != run.Verdict.Status:
		return fmt.Sprintf("only the first %d seeds are played again, and those do not give the run's verdict", s.trials)
	}
	return ""
}

func statusOf(run metrics.Run, outcomes []metrics.SeedOutcome) metrics.Status {
	var tally metrics.Tally
	for _, o := range outcomes {
		tally.Add(metrics.Trial{Seed: o.Seed, Outcome: o.Outcome})
	}
	return tally.Result(run).Verdict.Status
}

// atEdge reports whether one standard deviation more or less of failures would give another verdict.
func atEdge(run *metrics.Result) bool {
	t := run.Trials
	spread := int(math.Ceil(math.Sqrt(float64(t.Failed) * (1 - t.Rate))))
	return judged(run.Verdict) && slices.ContainsFunc([]int{t.Failed - spread, t.Failed + spread}, func(failed int) bool {
		outcomes := make([]metrics.SeedOutcome, t.Total)
		for i := range outcomes {
			outcomes[i].Outcome = metrics.Passed
			if i < failed {
				outcomes[i].Outcome = metrics.Failed
			}
		}
		return spread > 0 && statusOf(run.Run, outcomes) != run.Verdict.Status
	})
}

// test fills in found. One way that turns the verdict is enough for true, while false takes them all.
func (s *search) test(ctx context.Context, a metrics.Assumption, variants []model.Variant, found *metrics.Sensitivity) *bool {
	for _, variant := range variants {
		way, err := s.try(ctx, a, variant)
		switch {
		case errors.Is(err, errInterrupted):
			found.Untested = err.Error()
		case err != nil:
			found.Untested = fmt.Sprintf("%s, %v", variant.Way, err)
		default:
			found.Ways = append(found.Ways, way)
		}
	}
	switch {
	case slices.ContainsFunc(found.Ways, func(w metrics.Way) bool { return w.Turns }):
		found.Untested = ""
		return new(true)
	case found.Untested == "":
		return new(false)
	}
	return nil
}

func (s *search) try(ctx context.Context, a metrics.Assumption, variant model.Variant) (way metrics.Way, err error) {
	scenario, err := variant.Make(s.Scenario)
	if err != nil {
		return way, err
	}
	result, err := s.play(ctx, scenario, s.trials, s.hopeless())
	if err != nil {
		return way, err
	}
	way = metrics.Way{Way: variant.Way, Verdict: result.Verdict.Status, Trials: result.Trials}
	switch {
	case !judged(result.Verdict):
		return way, fmt.Errorf("there is no verdict: %s", result.Verdict.Reason)
	case way.Verdict != s.Result.Verdict.Status:
		way.Turns, err = s.moves(ctx, scenario, result.Outcomes)
		way.ByChance = !way.Turns
	}
	if !way.Turns && err == nil && slices.Contains(result.Assumptions, a) {
		return way, errors.New("the default is still in use, as in a step with variables")
	}
	return way, err
}

// hopeless is the number of failures at which a variant is sure to fail as the run did, or 0 if the run did not.
func (s *search) hopeless() int {
	// So many give a rate that is worth printing.
	const fewest = 10
	switch run := s.Result; {
	case run.Verdict.Status != metrics.Fails:
		return 0
	case run.MaxFlakeRate == nil:
		return fewest
	default:
		return max(fewest, int(math.Ceil(*run.MaxFlakeRate*float64(s.trials))))
	}
}

// moves reports whether a variant really changes the rate, in the direction that it took on the run's seeds. Any change of a delay
// reshuffles the races, so near a limit it may turn the verdict by luck. Where the run's seeds cannot tell, more are played.
func (s *search) moves(ctx context.Context, variant *spec.Scenario, outcomes []metrics.SeedOutcome) (bool, error) {
	first := metrics.PairsOf(s.outcomes, outcomes)
	shown := func(p metrics.Pairs) bool {
		return p.PValue() <= s.threshold && (p.OnlyInB > p.OnlyInA) == (first.OnlyInB > first.OnlyInA)
	}
	pairs := first
	for _, trials := range []int{20, 200, min(5*s.trials, 2*mostTrials)} {
		if shown(pairs) || trials <= len(outcomes) {
			continue
		}
		if trials > len(s.outcomes) {
			same, err := s.play(ctx, s.Scenario, trials, 0)
			if err != nil {
				return false, err
			}
			s.outcomes = same.Outcomes
		}
		other, err := s.play(ctx, variant, trials, 0)
		if err != nil {
			return false, err
		}
		outcomes, pairs = other.Outcomes, metrics.PairsOf(s.outcomes, other.Outcomes)
	}
	return shown(pairs), nil
}

func (s *search) play(ctx context.Context, scenario *spec.Scenario, trials, giveUpAt int) (*metrics.Result, error) {
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		return nil, err
	}
	target, err := s.Simulator(scenario)
	if err != nil {
		return nil, err
	}
	result, err := trial.Run(ctx, plan, target, trial.Options{
		Seed: s.Options.Seed, MaxFlakeRate: s.Options.MaxFlakeRate, Replay: s.Options.Replay, Trials: trials, GiveUpAt: giveUpAt,
		Observe: func(metrics.Trial) { s.Progress(s.done) },
	})
	if ctx.Err() != nil {
		return nil, errInterrupted
	}
	return result, err
}
