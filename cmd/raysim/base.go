package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/pair"
	"github.com/raysim/raysim/internal/revision"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
	"github.com/raysim/raysim/sim"
)

// fewestPairedTrials is the least that `compare --base` plays by default. A scenario's own number may be too few for any test.
const fewestPairedTrials = 100

// baseFlags are those that `compare` takes only with --base.
type baseFlags struct {
	*scenarioFlags
	revision string
	orAlone  bool
}

func (f *baseFlags) compare(cmd *cobra.Command, path string, tolerance float64, outputs *outputs[*metrics.Comparison]) error {
	opts, params, err := f.read(cmd)
	if err != nil {
		return err
	}
	opts.Target, opts.Command = targetSim, output.RunCommand(path, params)
	base, err := revision.Open(cmd.Context(), f.revision, path)
	if err != nil {
		return err
	}
	source := sourceOf(cmd).Remembering()
	if path != input.Stdin && !source.Exists(path) && base.Source(source).Exists(path) {
		return input.Position{File: path}.Errorf("%s has this scenario, but the working tree does not", base.Name).
			WithMend("name it where it is now")
	}
	b, err := newSide(source, path, params)
	if err != nil {
		return err
	}
	opts.Seed = f.seedFor(cmd, b.plan.Scenario)
	a, missing := baseSide(base, source, path, params)
	err = cmp.Or(base.Err(), f.excuse(missing))
	if err != nil {
		return err
	}
	comparison, err := f.play(cmd, a, b, missing, opts, tolerance)
	if err != nil {
		return err
	}
	comparison.Base.Revision, comparison.Base.Commit = base.Name, base.Commit
	comparison.Base.Unversioned = unversioned(base)
	if comparison.Base.A != nil && !comparison.Base.Unchanged && base.Ahead() {
		comparison.Warnings = append(comparison.Warnings, fmt.Sprintf(
			`%s has commits that HEAD lacks, so B also undoes those; to leave them out, use --base "$(git merge-base %s HEAD)"`,
			base.Name, shellescape.Quote(base.Name)))
	}
	if !isTerminal(cmd.OutOrStdout()) {
		outputs.stdout = cmp.Or(outputs.stdout, reports.FormatMarkdown)
	}
	return outputs.end(comparison, metrics.Verdict{Status: comparison.Base.Status})
}

// side is a scenario that is ready to be played.
type side struct {
	plan   *trial.Plan
	target trial.Target
}

func newSide(source input.Source, path string, params map[string]string) (*side, error) {
	scenario, err := spec.LoadScenario(all.Kinds, source, path, params)
	if err != nil {
		return nil, err
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		return nil, err
	}
	target, err := sim.NewTarget(scenario)
	return &side{plan, target}, err
}

func baseSide(base *revision.Revision, source input.Source, path string, params map[string]string) (*side, error) {
	then, err := base.PathOf(path)
	if err != nil {
		return nil, err
	}
	if then == "" {
		return nil, input.Errorf("%s is new: %s does not have it, and git knows of no rename", path, base.Name)
	}
	a, err := newSide(base.Source(source), then, params)
	if err != nil {
		return nil, inRevision(base.Name, err)
	}
	return a, nil
}

// inRevision keeps bad input of a revision from being looked for in the working tree.
func inRevision(name string, err error) error {
	if bad, ok := errors.AsType[*input.Error](err); ok {
		return input.Errorf("%s is itself bad input: %v", name, bad)
	}
	return err
}

// play runs both sides at once, so that an interruption leaves trials of each. Where a is nil, missing says why.
func (f *baseFlags) play(
	cmd *cobra.Command, a, b *side, missing error, opts trial.Options, tolerance float64,
) (*metrics.Comparison, error) {
	sides := slices.DeleteFunc([]*side{b, a}, func(s *side) bool { return s == nil })
	trials := cmp.Or(opts.Trials, fewestPairedTrials)
	for _, s := range sides {
		own, err := s.plan.TrialCount(opts)
		if err != nil {
			return nil, err
		}
		trials = max(trials, own)
	}
	bar := newProgressBar(cmd, trials*len(sides), "trials of both sides")
	defer bar.Clear() //nolint:errcheck // A terminal that fails is no reason to lose a result.
	opts.Trials, opts.Observe = trials, func(metrics.Trial) { _ = bar.Add(1) }
	var (
		played [2]pair.Side
		errs   [2]error
		group  sync.WaitGroup
	)
	for i, s := range sides {
		played[i].Scenario = s.plan.Scenario
		group.Go(func() { played[i].Result, errs[i] = trial.Run(cmd.Context(), s.plan, s.target, opts) })
	}
	group.Wait()
	missing = cmp.Or(missing, inRevision(f.revision, errs[1]))
	err := cmp.Or(errs[0], f.excuse(missing))
	switch {
	case err != nil:
		return nil, err
	case missing != nil:
		return pair.Alone(played[0], missing.Error()), nil
	}
	return pair.Compare(played[1], played[0], tolerance), nil
}

// excuse returns nil if the command can go on although A is missing for that reason.
func (f *baseFlags) excuse(missing error) error {
	bad, isInput := errors.AsType[*input.Error](missing)
	switch {
	case !isInput:
		return missing
	case f.orAlone:
		return nil
	}
	return input.Errorf("%v", bad).WithMend("with nothing to compare, --or-alone judges the working tree by itself")
}

func unversioned(base *revision.Revision) []string {
	files, remarks := base.Unversioned(), []string{}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		remarks = append(remarks, fmt.Sprintf("%s, which %s", file, files[file]))
	}
	return remarks
}
