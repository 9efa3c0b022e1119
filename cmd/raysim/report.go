package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/metrics"
)

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report RESULT...",
		Short: "Merge saved results of one scenario, judge them together, and write them in any format",
		Example: `  raysim report result.json -o html=report.html
  raysim report shards/ --max-flake-rate 2% -o junit=junit.xml
  cat shard-*.json | raysim report -`,
		Args: cobra.MinimumNArgs(1),
	}
	var flags scenarioFlags
	cmd.Flags().StringVar(&flags.maxFlakeRate, "max-flake-rate", "", "highest failure `RATE` that passes, such as 2% (default: the strictest of the results')")
	outputs := addOutputFlag[*metrics.Result](cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		opts, err := flags.options(cmd)
		if err != nil {
			return err
		}
		shards, err := saved.Read(sourceOf(cmd), paths...)
		if err != nil {
			return err
		}
		if opts.MaxFlakeRate != nil {
			for _, shard := range shards {
				shard.MaxFlakeRate = (*float64)(opts.MaxFlakeRate)
			}
		}
		result, err := saved.Merge(shards)
		if err != nil {
			return err
		}
		if err := outputs.write(cmd, result); err != nil {
			return err
		}
		return exitFor(result.Verdict)
	}
	return cmd
}
