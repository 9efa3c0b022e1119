package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/flakes"
	"github.com/raysim/raysim/metrics"
)

func newCompareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compare A B",
		Short: "Test whether B's failure rate is really worse than A's",
		Long: `Test whether B's failure rate is really worse than A's.

Each side is a result of raysim, a folder of CI results, or a count such as 1/50.
The exit is 1 only if B's rate is higher and Fisher's exact test gives p < 0.05.`,
		Example: `  raysim compare 1/50 6/25
  raysim compare before.json after.json
  raysim compare main/ branch/ --cause 'timed out'`,
		Args: cobra.ExactArgs(2),
	}
	var only flakes.Filter
	cmd.Flags().StringVar(&only.Cause, "cause", "", "count only the failures whose cause holds this `TEXT`")
	cmd.Flags().StringVar(&only.Test, "test", "", "count the attempts of the test with this `NAME`, in place of jobs")
	outputs := addOutputFlag[*metrics.Comparison](cmd)
	cmd.RunE = func(cmd *cobra.Command, sides []string) error {
		comparison, warnings, err := flakes.Compare(sourceOf(cmd), sides[0], sides[1], only)
		if err != nil {
			return err
		}
		warnOfFiles(cmd, warnings)
		if err := outputs.write(cmd, comparison); err != nil || comparison.Verdict != metrics.Worse {
			return err
		}
		return exitFails
	}
	return cmd
}
