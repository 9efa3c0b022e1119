package main

import (
	"bytes"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports"
)

type runFlags struct {
	*scenarioFlags
	outputs  *outputs[*metrics.Result]
	target   *targetFlags
	state    *fileFlag
	shrink   *fileFlag
	timeline bool
	details  bool
	mend     *bool
	doubt    *sensitivityFlag
	metrics  string
	shard    *shardFlag
}

func newRunCommand() *cobra.Command {
	f := &runFlags{}
	cmd := &cobra.Command{
		Use:   "run SCENARIO",
		Short: "Play a scenario: does it hold, how often does it fail, and why?",
		Example: `  raysim run scenarios/scale-down.yaml
  raysim run scenarios/scale-down.yaml --trials 2000 --max-flake-rate 5% -o html=report.html
  raysim run scenarios/gang-scale-down.yaml --timeline
  raysim run scenarios/gang-scale-down.yaml --set mended=true
  raysim run scenarios/gang-scale-down.yaml --mend
  raysim run scenarios/scale-down.yaml --sensitivity
  raysim run scenarios/scale-down.yaml --shrink smallest.yaml
  raysim run scenarios/scale-down.yaml --trials 2000 --shard 1/4 -o json=shard-1.json
  raysim run my-scenario.yaml --target cluster --context staging --namespace ray-tests`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.target.close(cmd, f.run(cmd, args[0])) },
	}
	f.scenarioFlags, f.outputs = addScenarioFlags(cmd), addOutputFlag[*metrics.Result](cmd)
	f.target, f.mend = addTargetFlags(cmd), addMendFlag(cmd)
	f.doubt, f.shard = addSensitivityFlag(cmd), addShardFlag(cmd)
	f.state = addFileFlag(cmd, "state", "write the objects at the end of the first trial to `FILE`, as kubectl get -o json would")
	f.shrink = addFileFlag(cmd, "shrink", "write the smallest scenario that fails with the commonest cause to `FILE`")
	cmd.Flags().BoolVar(&f.timeline, "timeline", false, "print one trial's events: those of the first cause, or else of the first trial")
	cmd.Flags().BoolVar(&f.details, "details", false,
		"keep the history of a failing and a passing trial in the JSON, for the pictures of a later report")
	cmd.Flags().StringVar(&f.metrics, "metrics-addr", "", "serve Prometheus metrics at `HOST:PORT` while the run lasts")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command, path string) error {
	opts, params, err := f.read(cmd)
	if err == nil {
		err = f.shard.check(cmd, f.outputs.formatFlag, "mend", "shrink", "sensitivity", "state", "timeline")
	}
	if err != nil {
		return err
	}
	var state bytes.Buffer
	if f.state.Path != "" {
		opts.State = &state
	}
	file, err := openScenario(cmd, path)
	if err != nil {
		return err
	}
	plan, err := compilePlan(file, params)
	if err != nil {
		return err
	}
	opts.Seed = f.seedFor(cmd, plan.Scenario)
	where, err := f.target.arguments(cmd)
	if err != nil {
		return err
	}
	err = f.doubt.check(f.target.name)
	if err != nil {
		return err
	}
	if f.shrink.Path != "" && f.target.name != targetSim {
		return input.Errorf("--shrink replays seeds, which only the simulator can").WithMend("remove --target")
	}
	opts.Target, opts.Command, opts.Serial = f.target.name, output.RunCommand(path, params, where...), f.target.name != targetSim
	opts.Details = f.details || f.timeline || f.outputs.wants(reports.FormatHTML)
	f.shard.agreeOn(cmd, opts.Seed, "details")
	opts.Shard = f.shard.Shard
	result, err := f.play(cmd, plan, opts)
	if err != nil {
		return err
	}
	if opts.Shard != nil {
		return writeShard(f.outputs.formatFlag, opts.Shard, result, diagnose.Counted(len(result.Outcomes), "trial"), breakOf(result))
	}
	f.doubt.test(cmd, plan.Scenario, opts, result)
	if *f.mend {
		result.Mends, err = mendRun(cmd, file, params, opts, result)
		if err != nil {
			return err
		}
	}
	if f.shrink.Path != "" {
		result.Shrunk, err = shrinkRun(cmd, plan.Scenario, result, f.shrink.Path)
		if err != nil {
			return err
		}
	}
	if state.Len() > 0 {
		files := filesOf(cmd)
		err := files.outputs.Write(f.state.Path, func(w io.Writer) error { return convert.RedactList(w, &state, files.secrets) })
		if err != nil {
			return err
		}
	}
	if err := f.report(cmd, result); err != nil {
		return err
	}
	return exitFor(result.Verdict)
}

// breakOf says how a run broke, or is "".
func breakOf(result *metrics.Result) string {
	if result.Interrupted {
		return result.Verdict.Reason
	}
	for _, cause := range result.Causes {
		if cause.Outcome == metrics.Broken {
			return "a trial broke: " + cause.Cause
		}
	}
	return ""
}

func compilePlan(file *spec.File, params map[string]string) (*trial.Plan, error) {
	scenario, err := file.Compile(params)
	if err != nil {
		return nil, err
	}
	return trial.NewPlan(scenario)
}

func (f *runFlags) play(cmd *cobra.Command, plan *trial.Plan, opts trial.Options) (*metrics.Result, error) {
	trials, err := plan.TrialCount(opts)
	if err != nil {
		return nil, err
	}
	target, err := f.target.open(cmd, plan.Scenario)
	if err != nil {
		return nil, err
	}
	from, to := opts.Shard.Range(trials)
	bar := newProgressBar(cmd, max(to-from, 1), "trials")
	defer bar.Clear() //nolint:errcheck // A terminal that fails is no reason to lose a result.
	opts.Observe = func(metrics.Trial) { _ = bar.Add(1) }
	stopServing, err := serveMetrics(cmd, f.metrics, plan, &opts)
	if err != nil {
		return nil, err
	}
	defer stopServing()
	return trial.Run(cmd.Context(), plan, target, opts)
}

func (f *runFlags) report(cmd *cobra.Command, result *metrics.Result) error {
	err := f.outputs.warnAndWriteFiles(result, &result.Findings)
	if err != nil {
		return err
	}
	timelineTo := cmd.ErrOrStderr()
	if f.outputs.onStdout() == reports.FormatText {
		timelineTo = cmd.OutOrStdout()
	}
	if f.timeline && len(result.Details) > 0 {
		if err := reports.WriteEvents(timelineTo, failingFirst(result.Details)); err != nil {
			return err
		}
	}
	return reports.Write(cmd.OutOrStdout(), f.outputs.onStdout(), result)
}

func failingFirst(details []metrics.Detail) metrics.Detail {
	return details[max(0, slices.IndexFunc(details, func(d metrics.Detail) bool { return d.Outcome != metrics.Passed }))]
}
