package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/study"
)

type planFlags struct {
	*studyFlags
	scaleQuota bool
}

func newPlanCommand() *cobra.Command {
	f := &planFlags{}
	cmd := &cobra.Command{
		Use:   "plan SCENARIO",
		Short: "Find the node counts, within each pool's min and max, that meet a scenario's expectations at the least cost",
		Example: `  raysim plan scenarios/capacity.yaml
  raysim plan scenarios/capacity.yaml --scale-quota -o html=plan.html
  raysim plan scenarios/capacity.yaml --vary ClusterQueue.research.spec.queueingStrategy=BestEffortFIFO,StrictFIFO -o csv`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.studyFlags = addStudyFlags(cmd)
	cmd.Flags().BoolVar(&f.scaleQuota, "scale-quota", false, "make each flavor's Kueue quotas add up to what its nodes have")
	return cmd
}

func (f *planFlags) run(cmd *cobra.Command, path string) error {
	axes, err := study.ParseAxes(f.vary)
	if err != nil {
		return err
	}
	subject, err := f.open(cmd, path)
	if err != nil {
		return err
	}
	planning := study.Planning{Compile: subject.compile, Axes: axes, ScaleQuota: f.scaleQuota, Seed: f.seed}
	result, err := study.Plan(cmd.Context(), planning, simulate(cmd))
	if err != nil {
		return err
	}
	run := subject.describe(nil)
	run.Assumptions, run.Unanswered, run.Interrupted = result.Assumptions, result.Unanswered, result.Interrupted
	result.Run = run
	return conclude(f.outputs.formatFlag, result, &result.Findings, result.Verdict)
}
