package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
)

// scenarioFlags are those of every command that plays a scenario.
type scenarioFlags struct {
	trials       int
	seed         uint64
	set          []string
	maxFlakeRate string
}

func addScenarioFlags(cmd *cobra.Command) *scenarioFlags {
	f := &scenarioFlags{}
	cmd.Flags().IntVar(&f.trials, "trials", 0, "number of trials (default: the scenario's, or as many as can show the flake limit)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "seed of the first trial, in place of the scenario's; the others follow from it")
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "give a parameter, or a manifest's field, a value, as `NAME=VALUE`")
	cmd.Flags().StringVar(&f.maxFlakeRate, "max-flake-rate", "", "highest failure `RATE` that passes, such as 2% (default: the scenario's)")
	return f
}

// read checks the flags, and returns how to play and the values of --set.
func (f *scenarioFlags) read(cmd *cobra.Command) (trial.Options, map[string]string, error) {
	opts, err := f.options(cmd)
	if err != nil {
		return opts, nil, err
	}
	params, err := f.params()
	return opts, params, err
}

func (f *scenarioFlags) params() (map[string]string, error) {
	params := map[string]string{}
	for _, assignment := range f.set {
		name, value, ok := strings.Cut(assignment, "=")
		if !ok {
			return nil, input.Errorf("--set %s gives no value", assignment).WithMend("write --set NAME=VALUE")
		}
		params[strings.TrimSpace(name)] = value
	}
	return params, nil
}

func (f *scenarioFlags) options(cmd *cobra.Command) (trial.Options, error) {
	opts := trial.Options{Seed: f.seed, Trials: f.trials}
	if cmd.Flags().Changed("trials") && f.trials < 1 {
		return opts, input.Errorf("--trials is %d", f.trials).WithMend("run at least 1")
	}
	if f.trials > spec.MaxTrials {
		return opts, input.Errorf("%d trials are past the limit of 1 million", f.trials).WithMend("run fewer")
	}
	if cmd.Flags().Changed("max-flake-rate") {
		rate, err := rateFlag("--max-flake-rate", f.maxFlakeRate)
		if err != nil {
			return opts, err
		}
		opts.MaxFlakeRate = rate
	}
	opts.Replay = f.trials == 1 && (opts.MaxFlakeRate == nil || cmd.Flags().Changed("seed"))
	return opts, nil
}

// seedFor is --seed, or else the scenario's.
func (f *scenarioFlags) seedFor(cmd *cobra.Command, scenario *spec.Scenario) uint64 {
	if cmd.Flags().Changed("seed") {
		return f.seed
	}
	return scenario.Seed
}

// durationFlag reads a time as a scenario has it, with days.
func durationFlag(name, text string) (time.Duration, error) {
	d, err := input.ParseDuration(text)
	if err != nil {
		return 0, input.Errorf("%s: %v", name, err)
	}
	return d, nil
}

func rateFlag(name, text string) (*spec.Rate, error) {
	rate, bad := spec.ParseRate(text)
	if bad != nil {
		bad.Cause = name + ": " + bad.Cause
		return nil, bad
	}
	return &rate, nil
}
