package mend

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Subject is a scenario that fails. It need not be a file: what lies in no file that Source can read is not edited.
type Subject struct {
	Source input.Source
	// Compile reads the scenario anew, through the given source and with the given --set.
	Compile func(source input.Source, set map[string]string) (*spec.Scenario, error)
	// File holds the scenario's params and environment. It is "" where a program made them.
	File string
	// Set is what --set gave.
	Set       map[string]string
	Simulator func(*spec.Scenario) (trial.Target, error)
	// Options give the seed, the number of trials and the flake limit.
	Options trial.Options
	// Result, if set, is the simulator's run with those options, which is then not played again.
	Result *metrics.Result
	// Progress, if set, is called for each edit that is tried.
	Progress func()
}

const (
	// leastFresh is the fewest fresh seeds on which a fix of a scenario is confirmed.
	leastFresh = 30
	// mostRuns bounds the trials of all candidates, as a multiple of those that confirm one.
	mostRuns = 60
)

// Scenario looks for fixes. If ctx ends, it returns those that were confirmed by then.
func Scenario(ctx context.Context, subject Subject) (metrics.Mends, error) {
	given := subject.Options
	subject.Options = trial.Options{Seed: given.Seed, Trials: given.Trials, MaxFlakeRate: given.MaxFlakeRate, Replay: given.Replay}
	root := &candidate{draft: newDraft(subject.Source, subject.Set)}
	first, err := subject.read(root.draft)
	if err == nil && subject.Result == nil {
		subject.Result, err = trial.Run(ctx, first.plan, first.target, subject.Options)
	}
	if err != nil {
		return metrics.Mends{}, err
	}
	switch verdict := subject.Result.Verdict; verdict.Status {
	case metrics.Fails:
	case metrics.Holds:
		return Nothing("It holds in the simulator, so there is nothing to mend."), nil
	default:
		return Nothing(fmt.Sprintf("No edit was tried, as the run is %s: %s.", verdict.Status, verdict.Reason)), nil
	}
	root.reading, root.outcome = first, first.outcomeOf(subject.Result)
	first.inspect(ctx, &root.outcome, given.Seed)
	s := &search{read: func(d draft) (reading, error) { return subject.read(d) }, seed: given.Seed, progress: subject.Progress}
	s.trials = mostRuns * max(root.trials.Total, leastFresh)
	return s.run(ctx, root), nil
}

// scenario is a reading of one.
type scenario struct {
	*Subject
	written spec.Writings
	plan    *trial.Plan
	target  trial.Target
}

func (s *Subject) read(d draft) (*scenario, error) {
	compiled, err := s.Compile(d.source, d.set)
	if err != nil {
		return nil, err
	}
	read := &scenario{Subject: s, written: spec.Writings{
		Source: d.source, File: s.File, Set: d.set, Env: &compiled.Environment, Steps: compiled.Steps, Manifests: compiled.Manifests(),
	}}
	read.plan, err = trial.NewPlan(compiled)
	if err != nil {
		return nil, err
	}
	read.target, err = s.Simulator(compiled)
	return read, err
}

func (s *scenario) writings() *spec.Writings { return &s.written }

func (s *scenario) judge(ctx context.Context) (outcome, error) { return s.run(ctx, s.Options) }

// confirm plays enough seeds that the files as they are would fail on several, and more after each candidate that was only lucky.
func (s *scenario) confirm(ctx context.Context, seed uint64, lucky int) (outcome, error) {
	const several, mostTimes = 5, 4
	opts := s.Options
	trials, err := s.plan.TrialCount(opts)
	if err != nil {
		return outcome{}, err
	}
	if limit := s.limit(); limit > 0 {
		trials = max(trials, metrics.TrialsToShow(0, limit))
	}
	trials = max(trials, leastFresh*min(1+lucky, mostTimes), int(several/s.Result.Trials.Rate))
	opts.Seed, opts.Trials, opts.Replay = seed, min(trials, spec.MaxTrials), false
	o, err := s.run(ctx, opts)
	if err == nil && o.holds {
		s.inspect(ctx, &o, seed)
	}
	return o, err
}

// inspect plays the first trials of a run again, for what they cost an hour and for what the first leaves stuck.
func (s *scenario) inspect(ctx context.Context, o *outcome, seed uint64) {
	const few = 5
	var cost, hours float64
	for i := 0; i < min(o.trials.Total, few) && (i == 0 || o.cost != nil); i++ {
		again := trial.Trial{Plan: s.plan, Target: s.target, Seed: random.TrialSeed(seed, i)}
		again.AtEnd = func(world trial.World, t *metrics.Trial) error {
			if at := slices.IndexFunc(t.Measurements, func(m metrics.Measurement) bool { return m.Metric == metrics.Bill }); at >= 0 {
				cost, hours = cost+t.Measurements[at].Value, hours+world.View().Now.Hours()
			}
			if i == 0 && o.holds {
				for _, stuck := range s.plan.CaseOf(world, t.Rejected).Stuck(1) {
					o.caveat = view.Describe(stuck.Object) + " is stuck at the end: " + stuck.Links[len(stuck.Links)-1]
				}
			}
			return nil
		}
		_, _ = again.Play(ctx) // It has been played before.
	}
	if o.cost != nil && hours > 0 {
		o.cost.PerHour = cost / hours
	}
}

func (s *scenario) limit() float64 {
	return float64(*cmp.Or(s.Options.MaxFlakeRate, s.plan.MaxFlakeRate, new(spec.Rate)))
}

// run gives up once the failures are too many to hold, and enough to compare rates by.
func (s *scenario) run(ctx context.Context, opts trial.Options) (outcome, error) {
	const forARate = 4
	trials, err := s.plan.TrialCount(opts)
	if err != nil {
		return outcome{}, err
	}
	opts.GiveUpAt = int(s.limit()*float64(trials)) + 1
	if s.Result.Trials.Rate < 1 {
		opts.GiveUpAt = max(opts.GiveUpAt, forARate)
	}
	result, err := trial.Run(ctx, s.plan, s.target, opts)
	if err != nil {
		return outcome{}, err
	}
	return s.outcomeOf(result), nil
}

func skipped(t metrics.Trials) float64 {
	return float64(t.Skipped) / float64(max(1, t.Total+t.Skipped))
}

func (s *scenario) outcomeOf(result *metrics.Result) outcome {
	// More skipped trials than chance would bring mean that the edit dodges the test.
	const byChance = 0.2
	o := outcome{trials: result.Trials, words: result.Verdict.Reason, distance: float64(len(s.plan.Steps) + 1)}
	if i := slices.IndexFunc(result.Figures, func(f metrics.Figure) bool { return f.Metric == metrics.Bill }); i >= 0 {
		o.cost = &metrics.Spend{Trial: result.Figures[i].Median}
	}
	failed := slices.IndexFunc(result.Causes, func(c metrics.Cause) bool { return c.Outcome == metrics.Failed && !c.Undecided })
	switch {
	case skipped(result.Trials) > skipped(s.Result.Trials)+byChance:
		o.words = "more trials are skipped"
	case result.Verdict.Status == metrics.Holds && len(result.Rejected) > len(s.Result.Rejected):
		o.words = "the API server refuses " + result.Rejected[len(result.Rejected)-1].Object
	case result.Verdict.Status == metrics.Holds:
		o.holds = true
	case failed >= 0:
		cause := result.Causes[failed]
		at := slices.IndexFunc(s.plan.Steps, func(step *spec.Step) bool { return strings.HasPrefix(cause.Key, step.ID+"/") })
		o.distance = float64(len(s.plan.Steps) - at)
		if result.Trials.Interval[1] < s.Result.Trials.Rate {
			o.distance = result.Trials.Interval[1]
		}
		o.words = strings.Join(cause.Chain, "; ")
		if result.Trials.Total > 1 {
			o.words = fmt.Sprintf("%d of %d trials failed: %s", result.Trials.Failed, result.Trials.Total, o.words)
		}
		o.key, o.effect = cause.Key, fmt.Sprint(cause.Chain, cause.Seeds[0], len(result.Rejected), len(result.Findings))
		o.changes = func(ctx context.Context) []fix.Change { return s.changesFor(ctx, cause.Seeds[0], at) }
	}
	return o
}

// changesFor plays a seed that failed at a step again. It asks lint's errors, then the cause, and then whatever else is amiss.
func (s *scenario) changesFor(ctx context.Context, seed uint64, step int) []fix.Change {
	applied := (&spec.Scenario{Environment: s.plan.Environment, Steps: s.plan.Steps[:step+1]}).Manifests()
	offered := map[metrics.Severity][]fix.Change{}
	take := func(f metrics.Finding, changes []fix.Change) {
		offered[f.Severity] = append(offered[f.Severity], changes...)
	}
	all.Lint.Check(applied, lint.Options{Env: s.written.Env, EnvStated: true, Whole: true, Offered: take})
	changes := offered[metrics.Error]
	// The last manifest of an object counts. Later steps may have been played too, beside a meanwhile.
	applied = slices.Concat(s.written.Manifests[len(applied):], applied)
	again := trial.Trial{Plan: s.plan, Target: s.target, Seed: seed, AtFailure: func(c diagnose.Case, chain diagnose.Chain) {
		if chain.OfTheTest {
			changes, offered = nil, nil
			return
		}
		changes = slices.Concat(changes, c.Changes(chain, applied), c.Changes(c.Besides(), applied))
		if len(chain.Links) == 0 {
			changes = append(changes, fix.AnyPool(fix.Scene{State: c.State, Env: c.Env})...)
		}
	}}
	_, _ = again.Play(ctx) // It has been played before.
	return append(changes, offered[metrics.Warning]...)
}
