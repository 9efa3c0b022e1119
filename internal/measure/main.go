// Command measure records settings of real Ray in the lab, fits the simulator's costs and delays to some,
// and gives its error on the others.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"path/filepath"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func main() {
	folder := flag.String("in", "internal/measure/testdata", "the `folder` of the scenarios, with each machine's runs below it")
	flag.Parse()
	lab.Main("measure", func(ctx context.Context) error { return run(ctx, *folder, flag.Arg(0)) })
}

const trials = 32

func run(ctx context.Context, folder, verb string) error {
	switch verb {
	case "record":
		return record(ctx, folder)
	case "fit":
		return fit(ctx, folder)
	case "errors", "residuals":
		fitted, table, err := errorsOf(ctx, folder, verb == "errors")
		fmt.Print(fitted.list(), "\n", tableHead, table)
		return err
	}
	return errors.New("say record (the settings that have no runs), fit, " +
		"errors (on the settings that are held out) or residuals (on the others)")
}

// fit writes a profile for each machine. It never reads the runs of a setting that is held out.
func fit(ctx context.Context, folder string) error {
	settings, err := readSettings(folder, false)
	if err != nil {
		return err
	}
	byProfile := map[string][]study.Case{}
	for _, s := range settings {
		if !s.HeldOut && len(s.Runs) > 0 {
			byProfile[s.profile()] = append(byProfile[s.profile()], s.asCase())
		}
	}
	if len(byProfile) == 0 {
		return errors.New("no setting has runs to fit to")
	}
	for path, cases := range byProfile {
		profile, err := study.Fit(ctx, cases, trials, simulate)
		if err == nil {
			err = output.WriteFile(filepath.Join(folder, path), profile.Write)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return nil
}

func simulate(ctx context.Context, batch study.Batch) (*metrics.Result, error) {
	target, err := sim.NewTarget(batch.Scenario)
	if err != nil {
		return nil, err
	}
	return study.Play(ctx, batch, target, trial.Options{})
}
