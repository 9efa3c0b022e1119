package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/scenarios"
	"github.com/raysim/raysim/sim"
)

// job is one timed run of a scenario.
type job struct {
	// Scenario is a shipped one or, if there is a Size, a template in workloads.
	Scenario      string
	Size          int
	Trials, Cores int
	// Repeats is how many times over all that is done, each time with the scenario read anew. The times are their mean.
	Repeats      int
	Lab, RealRay bool
	// Decode, in place of a scenario, is a dump of Size pods for encoding/json.
	Decode string
}

// profiles names the files to write, if any.
type profiles struct{ cpu, memory string }

func (j job) compile() (plan *trial.Plan, err error) {
	path, files := scenarios.Dir+"/"+j.Scenario+".yaml", scenarios.FS()
	if j.Size > 0 {
		path = j.Scenario + ".yaml"
		files, err = render(j.Scenario, j.Size)
		if err != nil {
			return nil, err
		}
	}
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: files}, path, nil)
	if err != nil {
		return nil, err
	}
	return trial.NewPlan(scenario)
}

// run is the child's side of meter.time.
func (j job) run(ctx context.Context, wanted profiles) (timing, error) {
	if j.Decode != "" {
		return decodeDump(j.Decode, j.Size)
	}
	var mean timing
	repeats := time.Duration(max(j.Repeats, 1))
	for range repeats {
		t, err := j.runOnce(ctx, wanted)
		if err != nil || repeats == 1 {
			return t, err
		}
		mean.CPU, mean.Wall = mean.CPU+t.CPU/repeats, mean.Wall+t.Wall/repeats
	}
	return mean, nil
}

func (j job) runOnce(ctx context.Context, wanted profiles) (timing, error) {
	plan, err := j.compile()
	if err != nil {
		return timing{}, err
	}
	if j.Lab {
		return j.runInLab(ctx, plan)
	}
	target, err := sim.NewTarget(plan.Scenario)
	if err != nil {
		return timing{}, err
	}
	if wanted.cpu != "" {
		file, err := os.Create(wanted.cpu)
		if err != nil || pprof.StartCPUProfile(file) != nil {
			return timing{}, fmt.Errorf("cannot profile: %w", err)
		}
	}
	began, used := time.Now(), ownCPU()
	result, err := trial.Run(ctx, plan, target, trial.Options{Seed: 1, Trials: max(j.Trials, 1)})
	if err != nil {
		return timing{}, err
	}
	t := timing{CPU: ownCPU() - used, Wall: time.Since(began), RPS: result.Loads["main"].RPS}
	pprof.StopCPUProfile()
	if len(result.Causes) > 0 && (j.Size > 0 || result.Trials.Broken > 0) {
		return t, fmt.Errorf("the work was not done: %s", result.Causes[0].Cause)
	}
	if wanted.memory != "" {
		_, err = trial.Trial{Plan: plan, Target: target, Seed: 1, Retires: true, AtEnd: func(trial.World, *metrics.Trial) error {
			return writeHeapProfile(wanted.memory)
		}}.Play(ctx)
	}
	return t, err
}

func writeHeapProfile(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	runtime.GC()
	return errors.Join(pprof.WriteHeapProfile(file), file.Close())
}
