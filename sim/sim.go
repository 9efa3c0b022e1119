// Package sim is raysim for Go programs: Run, Explain and Lint do what the commands of those names do.
package sim

import (
	"cmp"
	"context"
	"io/fs"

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
	// Seed is that of the first trial; 0 means the scenario's, which is 1 by default.
	Seed uint64
	// Params give values to the scenario's parameters and to its manifests' fields, as --set does.
	Params map[string]string
	// FS, if set, holds the scenario and all that it names, in place of the machine's files.
	FS fs.FS
	// Details keeps the history of the first failing and the first passing trial, which an HTML report draws.
	Details bool
}

// Run plays the scenario in a file. Whether it holds is in the result's verdict. Bad input is an *InputError.
func Run(ctx context.Context, path string, opts Options) (*metrics.Result, error) {
	return withFiles(opts.FS, func(source input.Source) (*metrics.Result, error) {
		if opts.Trials < 0 {
			return nil, input.Errorf("the number of trials cannot be negative")
		}
		scenario, err := spec.LoadScenario(all.Kinds, source, path, opts.Params)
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
		return trial.Run(ctx, plan, target, trial.Options{
			Seed: cmp.Or(opts.Seed, scenario.Seed), Trials: opts.Trials, Replay: opts.Trials == 1, Details: opts.Details,
			Target: "sim", Command: output.RunCommand(path, opts.Params),
		})
	})
}

// withFiles keeps the secrets that do reads out of what it returns.
func withFiles[T any](files fs.FS, do func(input.Source) (*T, error)) (*T, error) {
	secrets := &secret.Set{}
	result, err := do(input.Source{FS: files, Secrets: secrets})
	secret.HideIn(secrets, result)
	return result, publicError(err, secrets)
}
