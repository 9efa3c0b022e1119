package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/mend"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func addMendFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("mend", false, "look for edits that make it hold, try them in the simulator, and print them as patches")
}

// openRereadable is openScenario for a command that reads its input again, even if that is a pipe.
func openRereadable(cmd *cobra.Command, path string) (*spec.File, error) {
	_, err := os.Stat(path)
	if path != input.Stdin && errors.Is(err, fs.ErrNotExist) {
		return openScenario(cmd, path)
	}
	return spec.Open(all.Kinds, sourceOf(cmd).Remembering(), path)
}

// mendRun looks for the fixes of a run that has ended.
func mendRun(cmd *cobra.Command, file *spec.File, params map[string]string, opts trial.Options, result *metrics.Result) (metrics.Mends, error) {
	if result.Verdict.Status == metrics.Holds {
		return mend.Nothing("It holds, so there is nothing to mend."), nil
	}
	source, path := file.Origin()
	subject := mend.Subject{
		Source: source, File: path, Set: params, Simulator: sim.NewTarget, Options: opts,
		Compile: func(source input.Source, set map[string]string) (*spec.Scenario, error) {
			return spec.LoadScenario(all.Kinds, source, path, set)
		},
	}
	if opts.Target == targetSim {
		subject.Result = result
	}
	bar := newProgressBar(cmd, -1, "edits tried")
	defer bar.Clear() //nolint:errcheck // A terminal that fails is no reason to lose a result.
	subject.Progress = func() { _ = bar.Add(1) }
	mends, err := mend.Scenario(cmd.Context(), subject)
	if err == nil && opts.Target != targetSim {
		mends.Search.Notes = append(mends.Search.Notes, "All of this was played in the simulator, and none of it on the target.")
	}
	return mends, err
}
