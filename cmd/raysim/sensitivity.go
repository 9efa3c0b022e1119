package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/sensitivity"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// sensitivityFlag is --sensitivity.
type sensitivityFlag struct{ asked bool }

func addSensitivityFlag(cmd *cobra.Command) *sensitivityFlag {
	f := &sensitivityFlag{}
	cmd.Flags().BoolVar(&f.asked, "sensitivity", false, "say which defaults turn the verdict when halved, doubled or swapped")
	return f
}

func (f *sensitivityFlag) check(target string) error {
	if f.asked && target != targetSim {
		return input.Errorf("--sensitivity varies the simulator's defaults, which --target %s does not use", target).
			WithMend("remove one of them")
	}
	return nil
}

// test marks the assumptions of a run that has ended.
func (f *sensitivityFlag) test(cmd *cobra.Command, scenario *spec.Scenario, opts trial.Options, result *metrics.Result) {
	if !f.asked {
		return
	}
	if len(result.Assumptions) == 0 {
		filesOf(cmd).note(input.Errorf("the run lists no assumption, so --sensitivity has nothing to vary"))
		return
	}
	bar := newProgressBar(cmd, -1, "trials")
	defer bar.Finish() //nolint:errcheck // A terminal that fails is no reason to lose a result.
	shown := -1
	result.Assumptions = sensitivity.Test(cmd.Context(), sensitivity.Subject{
		Scenario: scenario, Options: opts, Result: result, Simulator: sim.NewTarget, Doubt: sim.Doubt,
		Progress: func(done int) {
			if done != shown {
				bar.Describe(fmt.Sprintf("assumption %d of %d; trials", done+1, len(result.Assumptions)))
				shown = done
			}
			_ = bar.Add(1)
		},
	})
}
