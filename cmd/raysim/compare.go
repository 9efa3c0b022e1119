package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/flakes"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare {A B | --base REVISION SCENARIO}",
		Short: "Test whether B is really worse than A, in its failure rate or its figures",
		Long: `Test whether B is really worse than A, in its failure rate or its figures.

Each side is a result of raysim, a folder of shards or CI results, or a count such as 1/50.
The exit is 1 if B fails more often, or if a figure of its loads, steps, queues or cost is
worse by more than the tolerance, at 5% significance over all tests together. A figure with
too few trials for a test is worse if it is so in every trial.

With --base, A is the scenario and its files at that git revision, and B the working tree.
Both are played on the same seeds, and the report is Markdown unless it goes to a terminal.`,
		Example: `  raysim compare --base main scenarios/serve-gate.yaml
  raysim compare 1/50 6/25
  raysim compare before.json after.json --tolerance 5%
  raysim compare main/ branch/ --cause 'timed out'`,
		Args: checkSides,
	}
	base := &baseFlags{scenarioFlags: addScenarioFlags(cmd)}
	cmd.Flags().Lookup("trials").Usage = fmt.Sprintf("trials of each side (default: the scenario's, but at least %d)", fewestPairedTrials)
	cmd.Flags().StringVar(&base.revision, "base", "", "play the scenario as it is at this git `REVISION`, and as it is now")
	cmd.Flags().BoolVar(&base.orAlone, "or-alone", false, "if the base lacks the scenario or is bad input, judge B alone, as run does")
	var only flakes.Filter
	cmd.Flags().StringVar(&only.Cause, "cause", "", "count only the failures whose cause holds this `TEXT`")
	cmd.Flags().StringVar(&only.Test, "test", "", "count the attempts of the test with this `NAME`, in place of jobs")
	written := cmd.Flags().String("tolerance", "10%", "the `SHARE` of A's figure by which B's may be worse")
	outputs := addOutputFlag[*metrics.Comparison](cmd)
	cmd.MarkFlagsMutuallyExclusive("base", "cause")
	cmd.MarkFlagsMutuallyExclusive("base", "test")
	cmd.RunE = func(cmd *cobra.Command, sides []string) error {
		tolerance, ok := spec.ParseShare(*written)
		if !ok {
			return input.Errorf("--tolerance: %q is not a share", *written).WithMend("write it like 10%% or 0.1")
		}
		if cmd.Flags().Changed("base") {
			return base.compare(cmd, sides[0], tolerance, outputs)
		}
		comparison, err := flakes.Compare(sourceOf(cmd), sides[0], sides[1], only, tolerance)
		if err != nil {
			return err
		}
		warnOfFiles(cmd, comparison.Warnings)
		err = outputs.write(comparison)
		if err != nil || comparison.Verdict != metrics.Worse {
			return err
		}
		return exitFails
	}
	return cmd
}

func checkSides(cmd *cobra.Command, sides []string) error {
	if cmd.Flags().Changed("base") {
		if len(sides) != 1 {
			return input.Errorf("--base takes one scenario, and got %d", len(sides)).WithMend("write `raysim compare --base main SCENARIO`")
		}
		return nil
	}
	for _, name := range []string{"trials", "seed", "set", "max-flake-rate", "or-alone"} {
		if cmd.Flags().Changed(name) {
			return input.Errorf("--%s does nothing without --base", name).WithMend("remove it")
		}
	}
	return cobra.ExactArgs(2)(cmd, sides)
}
