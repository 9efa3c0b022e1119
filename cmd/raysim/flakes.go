package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/flakes"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/metrics"
)

func newFlakesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "flakes PATH...",
		Short: "Count how flaky CI results are, by test and by cause",
		Long: `Count how flaky CI results are, by test and by cause.

It reads go test -json, go test -v and pytest -v logs, JUnit XML and raysim's own
results. Each file counts as one job.`,
		Example: `  raysim flakes ci-results/
  raysim flakes job-*/junit.xml -o markdown
  go test -json -count=20 ./e2e | raysim flakes -`,
		Args: cobra.MinimumNArgs(1),
	}
	outputs := addOutputFlag[*metrics.FlakeReport](cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		history, err := flakes.Read(sourceOf(cmd), paths...)
		if err != nil {
			return err
		}
		report := history.Report()
		warnOfFiles(cmd, report.Warnings)
		return outputs.write(report)
	}
	return cmd
}

func warnOfFiles(cmd *cobra.Command, warnings []string) {
	const most = 10
	for _, warning := range warnings[:min(len(warnings), most)] {
		fmt.Fprintln(cmd.ErrOrStderr(), "warning:", output.OneLine(warning))
	}
	if len(warnings) > most {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: and %d more, which -o json lists\n", len(warnings)-most)
	}
}
