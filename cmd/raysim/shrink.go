package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/shrink"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// shrinkRun writes the smallest scenario with the commonest cause of a run. It returns nil if no trial failed.
func shrinkRun(cmd *cobra.Command, scenario *spec.Scenario, result *metrics.Result, path string) (*metrics.Shrunk, error) {
	const budget, seedsOfARace = 30_000_000, 8
	files := filesOf(cmd)
	if result.Trials.Failed == 0 {
		files.note(input.Errorf("no trial failed, so there is nothing to shrink, and %s is not written", path))
		return nil, nil
	}
	cause := result.Causes[0]
	seeds := []uint64{cause.Seeds[0]}
	for i := 1; i < seedsOfARace && cause.Count < result.Trials.Total; i++ {
		seeds = append(seeds, random.TrialSeed(cause.Seeds[0], i))
		if i < len(cause.Seeds) {
			seeds[i] = cause.Seeds[i]
		}
	}
	bar := newProgressBar(cmd, -1, "smaller scenarios tried")
	defer bar.Finish() //nolint:errcheck // A terminal that fails is no reason to lose a result.
	subject := shrink.Subject{
		Scenario: scenario, Cause: cause.Explanation, Seeds: seeds, Simulator: sim.NewTarget, Budget: budget,
		Progress: func() { _ = bar.Add(1) },
	}
	comment := fmt.Sprintf("The smallest part of %s that was found to fail with its commonest cause. It exits 1.", scenario.Name)
	shrunk, err := shrink.Scenario(cmd.Context(), subject, path, comment)
	if err != nil {
		return nil, err
	}
	return &shrunk.Shrunk, writeText(cmd, path, shrunk.Text)
}
