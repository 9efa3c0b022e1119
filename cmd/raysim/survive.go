package main

import (
	"cmp"
	"io/fs"
	"os"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/survive"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

type surviveFlags struct {
	*scenarioFlags
	outputs           *outputs[*metrics.Survival]
	search            survive.Options
	within, maxOutage string
	env, out          string
	mend              *bool
	shard             *shardFlag
}

func newSurviveCommand() *cobra.Command {
	f := &surviveFlags{}
	cmd := &cobra.Command{
		Use:   "survive FILE...",
		Short: "Find the faults, and the sequences of them, that take these manifests down",
		Long: `Find the faults, and the sequences of them, that take these manifests down.

The files are manifests, a dump, or one scenario. A fault is survived if all that was ready
and is still wanted is ready again in time, no job fails that would have completed, no service
stops answering for too long, and a scenario's own expectations hold.`,
		Example: `  raysim survive ray-service.yaml
  raysim survive manifests/ --env environment.yaml --out findings -o html=survive.html
  raysim survive scenarios/first-run.yaml --mend`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.scenarioFlags, f.outputs, f.mend = addScenarioFlags(cmd), addOutputFlag[*metrics.Survival](cmd), addMendFlag(cmd)
	f.shard = addShardFlag(cmd)
	flags := cmd.Flags()
	flags.Lookup("trials").Usage = "number of trials for each fault (default: 20, or fewer if they take long)"
	flags.Lookup("max-flake-rate").Usage = "highest `RATE` at which a scenario's own expectations may fail (default: the scenario's)"
	flags.StringVar(&f.env, "env", "", "take nodes, versions and settings from `FILE`: a scenario, or only its environment")
	flags.StringVar(&f.out, "out", "", "write the smallest scenario for each fault that is not survived into `FOLDER`")
	flags.StringVar(&f.within, "within", "15m", "the `TIME` in which all has to be ready again")
	flags.StringVar(&f.maxOutage, "max-outage", "10s", "the longest `TIME` in which a service may answer no request")
	flags.IntVar(&f.search.Depth, "depth", 2, "the longest sequence of faults")
	flags.Float64Var(&f.search.Effort, "effort", 1, "let the search take so many times as long, where it leaves sequences out")
	return cmd
}

func (f *surviveFlags) check() (err error) {
	const longestWindow, mostEffort, mostTrials = 30 * 24 * time.Hour, 1e4, 10_000
	f.search.Within, err = durationFlag("--within", f.within)
	if err != nil {
		return err
	}
	f.search.MaxOutage, err = durationFlag("--max-outage", f.maxOutage)
	info, unseen := os.Stat(f.out)
	switch {
	case err != nil:
		return err
	case f.search.Within < time.Second || f.search.Within > longestWindow:
		return input.Errorf("--within is %s", f.within).WithMend("write from 1s to 30d")
	case f.search.Depth < 1 || f.search.Depth > survive.MaxDepth:
		return input.Errorf("--depth is %d", f.search.Depth).WithMend("write from 1 to %d", survive.MaxDepth)
	case !(f.search.Effort > 0 && f.search.Effort <= mostEffort):
		return input.Errorf("--effort is %g", f.search.Effort).WithMend("write a number above 0, and up to %g", mostEffort)
	case f.trials > mostTrials:
		return input.Errorf("%d trials of each fault are past the limit of %d", f.trials, mostTrials).WithMend("run fewer")
	case unseen == nil && !info.IsDir():
		return input.Position{File: f.out}.Errorf("--out names a file").WithMend("name a folder")
	}
	return nil
}

func (f *surviveFlags) run(cmd *cobra.Command, paths []string) error {
	opts, params, err := f.read(cmd)
	if err == nil {
		err = cmp.Or(f.check(), f.shard.check(cmd, f.outputs.formatFlag, "mend"))
	}
	if err != nil {
		return err
	}
	given, err := openSetup(cmd, paths, f.env)
	if err != nil {
		return err
	}
	setup, err := given.compile(given.source, params)
	if err != nil {
		return err
	}
	if opts.MaxFlakeRate != nil {
		setup.MaxFlakeRate = opts.MaxFlakeRate
	}
	progress := &phases{cmd: cmd}
	defer progress.clear()
	f.search.Seed, f.search.Trials, f.search.Simulator, f.search.Progress = f.seedFor(cmd, setup), f.trials, sim.NewTarget, progress.begin
	f.shard.agreeOn(cmd, f.search.Seed, "within", "max-outage", "depth", "effort")
	f.search.Shard = f.shard.Shard
	// Each shard may have a folder of its own.
	if f.search.Shard != nil && f.out != "" {
		f.search.Shard.Settings["--out"] = "a folder"
	}
	search, err := survive.Run(cmd.Context(), setup, f.search)
	if err != nil {
		return err
	}
	if f.out != "" && cmd.Context().Err() == nil {
		err = writeSmallest(cmd, search, f.out, given)
	}
	progress.clear()
	if err != nil {
		return err
	}
	share := search.Share(surviveCommand(paths, f.env, params), given.madeUp)
	if share.Shard != nil {
		return writeShard(f.outputs.formatFlag, share.Shard, share, diagnose.Counted(share.Played, "trial"), share.Incomplete())
	}
	report := survive.Report(share)
	if *f.mend {
		report.Mends, err = mendFaults(cmd, search, given, params)
		if err != nil {
			return err
		}
	}
	return conclude(f.outputs.formatFlag, report, &report.Findings, report.Verdict)
}

func surviveCommand(paths []string, env string, params map[string]string) string {
	words := append([]string{"raysim", "survive"}, paths...)
	if env != "" {
		words = append(words, "--env", env)
	}
	return shellescape.QuoteCommand(append(words, output.SetFlags(params)...))
}

func writeSmallest(cmd *cobra.Command, search *survive.Search, dir string, given *setup) error {
	if search.Survived() {
		return nil
	}
	err := os.MkdirAll(dir, fs.ModePerm)
	if err != nil {
		return input.Errorf("--out: %v", err)
	}
	scenarios, err := search.Smallest(dir)
	if err != nil {
		return err
	}
	for _, smallest := range scenarios {
		if smallest == nil {
			continue
		}
		if given.reads(smallest.File) {
			return input.Position{File: smallest.File}.Errorf("this is an input, and --out would overwrite it").WithMend("name another folder")
		}
		err := writeText(cmd, smallest.File, smallest.Text)
		if err != nil {
			return err
		}
	}
	return nil
}
