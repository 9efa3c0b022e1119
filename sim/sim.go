// Package sim runs scenarios in the simulator. Run is the entry point for a Go test.
package sim

import (
	"cmp"
	"context"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// Options are those of `raysim run`. The zero value takes everything from the scenario.
type Options struct {
	// Trials of 1 replays one trial, and judges it by itself.
	Trials int
	// Seed is that of the first trial; 0 means 1.
	Seed uint64
	// Params give values to the scenario's parameters and to its manifests' fields, as --set does.
	Params map[string]string
}

// Run plays the scenario in a file. An error means bad input: whether the scenario holds is in the result's verdict.
func Run(ctx context.Context, path string, opts Options) (*metrics.Result, error) {
	if opts.Trials < 0 {
		return nil, input.Errorf("the number of trials cannot be negative")
	}
	secrets := &secret.Set{}
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{Secrets: secrets}, path, opts.Params)
	if err != nil {
		return nil, err
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		return nil, err
	}
	target, err := NewTarget(scenario)
	if err != nil {
		return nil, err
	}
	result, err := trial.Run(ctx, plan, target, trial.Options{
		Seed: cmp.Or(opts.Seed, 1), Trials: opts.Trials, Replay: opts.Trials == 1,
		Target: "sim", Command: output.RunCommand(path, opts.Params),
	})
	secret.HideIn(secrets, result)
	return result, err
}
