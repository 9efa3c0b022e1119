package main

import (
	"cmp"
	"context"
	"maps"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// studyFlags are those that tune and plan share.
type studyFlags struct {
	*scenarioFlags
	outputs *outputs[*metrics.Study]
	vary    []string
}

func addStudyFlags(cmd *cobra.Command) *studyFlags {
	f := &studyFlags{scenarioFlags: addScenarioFlags(cmd), outputs: addOutputFlag[*metrics.Study](cmd)}
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil,
		"try these values of a parameter or a manifest's field, as `NAME=VALUES`: 1,2,5 or 1..10 or 10s..1m:10s or 1..64:x2; can be repeated")
	return f
}

// subject is a scenario as the command line has it.
type subject struct {
	path    string
	file    *spec.File
	params  map[string]string
	opts    trial.Options
	current *spec.Scenario
}

func (f *studyFlags) open(cmd *cobra.Command, path string) (s *subject, err error) {
	s = &subject{path: path}
	s.opts, s.params, err = f.read(cmd)
	if err != nil {
		return nil, err
	}
	s.file, err = openScenario(cmd, path)
	if err != nil {
		return nil, err
	}
	s.current, err = s.compile(nil)
	if err == nil {
		f.seed = f.seedFor(cmd, s.current)
	}
	return s, err
}

func (s *subject) compile(varied map[string]string) (*spec.Scenario, error) {
	params := maps.Clone(s.params)
	maps.Copy(params, varied)
	scenario, err := s.file.Compile(params)
	if err != nil {
		return nil, err
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		return nil, err
	}
	scenario.Trials, err = plan.TrialCount(s.opts)
	scenario.MaxFlakeRate = cmp.Or(s.opts.MaxFlakeRate, scenario.MaxFlakeRate)
	return scenario, err
}

func simulate(cmd *cobra.Command) study.Runner {
	return func(ctx context.Context, batch study.Batch) (*metrics.Result, error) {
		target, err := sim.NewTarget(batch.Scenario)
		if err != nil {
			return nil, err
		}
		bar := newProgressBar(cmd, batch.Scenario.Trials, batch.Label)
		defer bar.Clear() //nolint:errcheck // A terminal that fails is no reason to lose a result.
		return study.Play(ctx, batch, target, trial.Options{Observe: func(metrics.Trial) { _ = bar.Add(1) }})
	}
}

func (s *subject) describe(shard *metrics.Shard) metrics.Run {
	plan := &trial.Plan{Scenario: s.current}
	return plan.Describe(trial.Options{Target: targetSim, Command: output.RunCommand(s.path, s.params), Shard: shard})
}
