package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/study"
)

type tuneFlags struct {
	*studyFlags
	minimize string
	shard    *shardFlag
}

func newTuneCommand() *cobra.Command {
	f := &tuneFlags{}
	cmd := &cobra.Command{
		Use:   "tune SCENARIO --vary NAME=1,2,5",
		Short: "Find the values of parameters or of manifests' fields that meet a scenario's expectations",
		Example: `  raysim tune scenarios/serve-gate.yaml --vary max_ongoing_requests=1,2,4,6,8,12,20,50
  raysim tune scenarios/serve-gate.yaml --vary max_ongoing_requests=1..64:x2 --minimize loads.main.total.p99
  raysim tune scenarios/scale-up-stuck.yaml --vary nodeMemory=8G..16G:2 --minimize nodeMemory -o json`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.studyFlags, f.shard = addStudyFlags(cmd), addShardFlag(cmd)
	cmd.Flags().StringVar(&f.minimize, "minimize", "",
		"of the candidates that hold, choose the one with the least `EXPR` at the end of a trial")
	_ = cmd.MarkFlagRequired("vary") // The flag exists.
	return cmd
}

func (f *tuneFlags) run(cmd *cobra.Command, path string) error {
	err := f.shard.check(cmd, f.outputs.formatFlag)
	if err != nil {
		return err
	}
	axes, err := study.ParseAxes(f.vary)
	if err != nil {
		return err
	}
	subject, err := f.open(cmd, path)
	if err != nil {
		return err
	}
	f.shard.agreeOn(cmd, f.seed, "vary", "minimize")
	tuning := study.Tuning{Compile: subject.compile, Axes: axes, Minimize: f.minimize, Seed: f.seed, Run: subject.describe(f.shard.Shard)}
	share, err := study.Try(cmd.Context(), tuning, simulate(cmd))
	if err != nil {
		return err
	}
	if share.Shard != nil {
		return writeShard(f.outputs.formatFlag, share.Shard, share, diagnose.Counted(len(share.Tried), "candidate"), share.Incomplete())
	}
	result := study.Choose(share)
	return conclude(f.outputs.formatFlag, result, &result.Findings, result.Verdict)
}
