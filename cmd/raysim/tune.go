package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/study"
)

type tuneFlags struct {
	studyFlags
	vary     []string
	minimize string
}

func newTuneCommand() *cobra.Command {
	f := &tuneFlags{}
	cmd := &cobra.Command{
		Use:   "tune SCENARIO --vary NAME=1,2,5",
		Short: "Find the parameter values that meet a scenario's expectations",
		Example: `  raysim tune scenarios/tune-max-ongoing.yaml --vary maxOngoing=1,2,4,6,8,12,20,50
  raysim tune scenarios/tune-max-ongoing.yaml --vary maxOngoing=1..64:x2 --minimize loads.main.total.p99
  raysim tune scenarios/scale-up-stuck.yaml --vary nodeMemory=8G..16G:2 --minimize nodeMemory -o json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.studyFlags = addStudyFlags(cmd)
	cmd.Flags().StringArrayVar(&f.vary, "vary", nil, "try these values of a parameter, as `NAME=VALUES`: 1,2,5 or 1..10 or 10s..1m:10s or 1..64:x2; can be repeated")
	cmd.Flags().StringVar(&f.minimize, "minimize", "", "of the candidates that hold, choose the one with the least `EXPR` at the end of a trial")
	_ = cmd.MarkFlagRequired("vary") // The flag exists.
	return cmd
}

func (f *tuneFlags) run(cmd *cobra.Command, path string) error {
	axes, err := study.ParseAxes(f.vary)
	if err != nil {
		return err
	}
	subject, err := f.open(cmd, path)
	if err != nil {
		return err
	}
	result, err := study.Tune(cmd.Context(), study.Tuning{Compile: subject.compile, Axes: axes, Minimize: f.minimize, Seed: f.seed}, simulate(cmd))
	if err != nil {
		return err
	}
	return f.report(cmd, subject, result)
}
