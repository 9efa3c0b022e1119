// Command measure records settings of real Ray in the lab, fits the simulator's costs and delays to some, and gives its error on the others.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/go-logr/logr"
	"k8s.io/klog/v2"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func main() {
	folder := flag.String("in", "internal/measure/testdata", "the `folder` of the scenarios, with their runs below it")
	flag.Parse()
	klog.SetLogger(logr.Discard())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *folder, flag.Arg(0))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "measure:", err)
		os.Exit(1)
	}
}

const (
	profileFile   = "profile.yaml"
	defaultTiming = "default"
	trials        = 32
)

func run(ctx context.Context, folder, verb string) error {
	settings, err := readSettings(folder, defaultTiming)
	if err != nil {
		return err
	}
	switch verb {
	case "record":
		return record(ctx, settings)
	case "fit":
		return fit(ctx, settings, filepath.Join(folder, profileFile))
	case "errors", "residuals":
		fitted, err := missesOf(ctx, folder, profileFile, verb == "errors")
		unfitted, other := missesOf(ctx, folder, defaultTiming, verb == "errors")
		fmt.Print(fitted.list(), "\n", tableHead, rows(fitted, unfitted))
		return errors.Join(err, other)
	}
	return errors.New("say record (the settings that have no runs), fit, errors (on the settings that are held out) or residuals (on the others)")
}

// fit never reads the runs of a setting that is held out.
func fit(ctx context.Context, settings []*setting, path string) error {
	var cases []study.Case
	for _, s := range settings {
		if !s.HeldOut && len(s.Runs) > 0 {
			cases = append(cases, s.asCase())
		}
	}
	if len(cases) == 0 {
		return errors.New("no setting has runs to fit to")
	}
	profile, err := study.Fit(ctx, cases, trials, simulate)
	if err != nil {
		return err
	}
	return output.WriteFile(path, profile.Write)
}

func simulate(ctx context.Context, batch study.Batch) (*metrics.Result, error) {
	target, err := sim.NewTarget(batch.Scenario)
	if err != nil {
		return nil, err
	}
	return study.Play(ctx, batch, target, trial.Options{})
}
