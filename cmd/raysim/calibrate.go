package main

import (
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/saved"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/metrics"
)

type calibrateFlags struct {
	scenarioFlags
	outputs *outputs[*metrics.Calibration]
	out     *fileFlag
	columns *columnFlag
}

func newCalibrateCommand() *cobra.Command {
	f := &calibrateFlags{}
	cmd := &cobra.Command{
		Use:   "calibrate SCENARIO RESULT... --out FILE",
		Short: "Fit the simulator's timings, Serve costs and handlers to real runs",
		Long: `Fit the simulator's timings, Serve costs and handlers' times to real runs of a scenario.

It fits the times of named expectations, and the rates and latencies of loads. Every other
real trial is held out, and the error before and after is measured on those alone.
A result may also be Locust's, k6's or vegeta's, or a log of requests.`,
		Example: `  raysim run my-scenario.yaml --target cluster --context staging -n ray-tests --trials 6 -o json > real.json
  raysim calibrate my-scenario.yaml real.json --out staging.yaml
  raysim calibrate my-scenario.yaml run_stats.csv --out staging.yaml`,
		Args: cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0], args[1:]) },
	}
	f.outputs = addOutputFlag[*metrics.Calibration](cmd)
	f.columns = addColumnFlag(cmd)
	f.out = addFileFlag(cmd, "out", "write the timing profile to `FILE`")
	cmd.Flags().IntVar(&f.trials, "trials", 0, "simulated trials for each guess (default 16, and fewer of a long recorded load)")
	cmd.Flags().Uint64Var(&f.seed, "seed", 1, "seed of the first simulated trial")
	cmd.Flags().StringArrayVar(&f.set, "set", nil, "give a parameter another value than the real runs had, as `NAME=VALUE`")
	_ = cmd.MarkFlagRequired("out") // The flag exists.
	return cmd
}

func (f *calibrateFlags) run(cmd *cobra.Command, scenario string, results []string) error {
	task, err := f.task(cmd, scenario, results)
	if err != nil {
		return err
	}
	calibration, profile, err := study.Calibrate(cmd.Context(), task, simulate(cmd))
	if err != nil {
		return err
	}
	err = filesOf(cmd).outputs.Write(f.out.Path, profile.Write)
	if err != nil {
		return err
	}
	calibration.Profile = f.out.Path
	return f.outputs.write(calibration)
}

func (f *calibrateFlags) task(cmd *cobra.Command, scenario string, results []string) (task study.Calibrating, err error) {
	opts, overrides, err := f.read(cmd)
	if err != nil {
		return task, err
	}
	file, err := openScenario(cmd, scenario)
	if err != nil {
		return task, err
	}
	task = study.Calibrating{Seed: opts.Seed, Trials: opts.Trials, Compile: func(ran map[string]string) (*spec.Scenario, error) {
		params := map[string]string{}
		maps.Copy(params, ran)
		// A result does not keep a secret, so the scenario's own value stands in.
		maps.DeleteFunc(params, func(_, value string) bool { return strings.Contains(value, secret.Hidden) })
		maps.Copy(params, overrides)
		return file.Compile(params)
	}}
	source := sourceOf(cmd).Remembering()
	var own, others []string
	for _, path := range results {
		if saved.FromElsewhere(source, path) {
			others = append(others, path)
		} else {
			own = append(own, path)
		}
	}
	records, err := f.columns.read(source, others)
	if err != nil {
		return task, err
	}
	for _, record := range records {
		if len(record.Loads) == 0 {
			return task, input.Position{File: record.Source}.Errorf("this is no result of `raysim run`, and holds no requests").
				WithMend("to replay its jobs, give it to raysim init --from")
		}
		tell(cmd, record.Account())
		for _, load := range record.Loads {
			task.Recordings = append(task.Recordings, study.Recording{File: record.Source, Load: load})
		}
	}
	task.Results, err = saved.Read(source, own...)
	return task, err
}
