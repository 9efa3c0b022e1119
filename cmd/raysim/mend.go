package main

import (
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

// mendRun looks for the fixes of a run that has ended.
func mendRun(
	cmd *cobra.Command, file *spec.File, params map[string]string, opts trial.Options, result *metrics.Result,
) (metrics.Mends, error) {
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
	var done func()
	subject.Progress, done = showEdits(cmd)
	defer done()
	mends, err := mend.Scenario(cmd.Context(), subject)
	if err != nil {
		return mends, err
	}
	if opts.Target != targetSim {
		mends.Search.Notes = append(mends.Search.Notes, "All of this was played in the simulator, and none of it on the target.")
	}
	noteShipped(mends, source, path)
	return mends, nil
}

func mendReview(cmd *cobra.Command, review mend.Review) (metrics.Mends, error) {
	var done func()
	review.Progress, done = showEdits(cmd)
	defer done()
	mends, err := mend.Manifests(cmd.Context(), review)
	noteShipped(mends, review.Source, "")
	return mends, err
}
