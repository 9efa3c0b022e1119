package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/metrics"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff SIM REAL",
		Short: "Set a simulated result beside a real one",
		Long: `Set a simulated result beside a real one: outcomes, causes, times, rates and latencies.

Each side is a result, or a folder of shards. The exit is 1 if they differ in how often
or why trials fail, or by more than --max-error in a time, a rate or a latency.

REAL may also be a file that "raysim init --from" reads, such as Locust's, k6's or vegeta's.
That has only figures, so --max-error is then 25% unless it is given.`,
		Example: `  raysim diff sim.json real.json
  raysim run my-scenario.yaml --trials 100 -o json | raysim diff - real.json --max-error 25%
  raysim diff sim.json run_stats.csv`,
		Args: cobra.ExactArgs(2),
	}
	written := cmd.Flags().String("max-error", "", "the `SHARE` by which a time, a rate or a latency may be off, such as 25%")
	columns := addColumnFlag(cmd)
	outputs := addOutputFlag[*metrics.Diff](cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		var maxError *float64
		if cmd.Flags().Changed("max-error") {
			share, err := rateFlag("--max-error", *written)
			if err != nil {
				return err
			}
			maxError = (*float64)(share)
		}
		diff, err := diffOf(cmd, paths[0], paths[1], columns, maxError)
		if err != nil {
			return err
		}
		return outputs.end(diff, diff.Verdict)
	}
	return cmd
}

func diffOf(cmd *cobra.Command, simPath, realPath string, columns *columnFlag, maxError *float64) (*metrics.Diff, error) {
	source := sourceOf(cmd).Remembering()
	swapped := input.Errorf("%s is the real result, and %s the simulated one", input.Name(simPath), input.Name(realPath)).
		WithMend("swap them")
	sim, err := readSide(source, simPath)
	if err != nil && saved.FromElsewhere(source, simPath) {
		_, unknown := columns.read(source, []string{simPath})
		if unknown == nil && !saved.FromElsewhere(source, realPath) {
			return nil, swapped
		}
	}
	if err != nil {
		return nil, err
	}
	if saved.FromElsewhere(source, realPath) {
		records, err := columns.read(source, []string{realPath})
		if err != nil {
			return nil, err
		}
		tell(cmd, records[0].Account())
		return study.DiffRecord(sim, records[0], maxError)
	}
	observed, err := readSide(source, realPath)
	if err != nil {
		return nil, err
	}
	if !sim.Simulated() && observed.Simulated() {
		return nil, swapped
	}
	return study.Diff(sim, observed, maxError), nil
}

func readSide(source input.Source, path string) (*metrics.Result, error) {
	shards, err := saved.Read(source, path)
	if err != nil {
		return nil, err
	}
	side, err := saved.Merge(shards)
	if err == nil && side.Trials.Total == 0 {
		return nil, input.Position{File: input.Name(path)}.Errorf("none of its trials was judged").WithMend("run it again")
	}
	return side, err
}
