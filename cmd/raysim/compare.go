package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/flakes"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Test whether B is really worse than A, in its failure rate or its figures",
		Long: `Test whether B is really worse than A, in its failure rate or its figures.

Each side is a result of raysim, a folder of shards or CI results, or a count such as 1/50.
The exit is 1 if B fails more often, or if a figure of its loads, steps, queues or cost is
worse by more than the tolerance, at 5% significance over all tests together. A figure with
too few trials for a test is worse if it is so in every trial.`,
		Example: `  raysim compare 1/50 6/25
  raysim compare before.json after.json --tolerance 5%
  raysim compare main/ branch/ --cause 'timed out'`,
		Args: cobra.ExactArgs(2),
	}
	var only flakes.Filter
	cmd.Flags().StringVar(&only.Cause, "cause", "", "count only the failures whose cause holds this `TEXT`")
	cmd.Flags().StringVar(&only.Test, "test", "", "count the attempts of the test with this `NAME`, in place of jobs")
	written := cmd.Flags().String("tolerance", "10%", "the `SHARE` of A's figure by which B's may be worse")
	outputs := addOutputFlag[*metrics.Comparison](cmd)
	cmd.RunE = func(cmd *cobra.Command, sides []string) error {
		tolerance, ok := spec.ParseShare(*written)
		if !ok {
			return input.Errorf("--tolerance: %q is not a share", *written).WithMend("write it like 10%% or 0.1")
		}
		comparison, err := flakes.Compare(sourceOf(cmd), sides[0], sides[1], only, tolerance)
		if err != nil {
			return err
		}
		warnOfFiles(cmd, comparison.Warnings)
		err = outputs.write(cmd, comparison)
		if err != nil || comparison.Verdict != metrics.Worse {
			return err
		}
		return exitFails
	}
	return cmd
}
