package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/metrics"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff SIM REAL",
		Short: "Set a simulated result beside a real one",
		Long: `Set a simulated result beside a real one: outcomes, causes, times, rates and latencies.

Each side is a result, or a folder of shards. The exit is 1 if they differ in how often
or why trials fail, or by more than --max-error in a time, a rate or a latency.`,
		Example: `  raysim diff sim.json real.json
  raysim run my-scenario.yaml --trials 100 -o json | raysim diff - real.json --max-error 25%`,
		Args: cobra.ExactArgs(2),
	}
	written := cmd.Flags().String("max-error", "", "the `SHARE` by which a time, a rate or a latency may be off, such as 25%")
	outputs := addOutputFlag[*metrics.Diff](cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		var maxError *float64
		if cmd.Flags().Changed("max-error") {
			share, err := spec.ParseRate(*written)
			if err != nil {
				err.Cause = "--max-error: " + err.Cause
				return err
			}
			maxError = new(float64(share))
		}
		sides, err := readSides(cmd, paths)
		if err != nil {
			return err
		}
		diff := study.Diff(sides[0], sides[1], maxError)
		if err := outputs.write(cmd, diff); err != nil {
			return err
		}
		return exitFor(diff.Verdict)
	}
	return cmd
}

func readSides(cmd *cobra.Command, paths []string) (sides []*metrics.Result, err error) {
	for _, path := range paths {
		shards, err := saved.Read(sourceOf(cmd), path)
		if err != nil {
			return nil, err
		}
		side, err := saved.Merge(shards)
		if err != nil {
			return nil, err
		}
		if side.Trials.Total == 0 {
			return nil, input.Position{File: input.Name(path)}.Errorf("none of its trials was judged").WithMend("run it again")
		}
		sides = append(sides, side)
	}
	if sides[0].Target != targetSim && sides[1].Target == targetSim {
		return nil, input.Errorf("%s is the real result, and %s the simulated one", input.Name(paths[0]), input.Name(paths[1])).WithMend("swap them")
	}
	return sides, nil
}
