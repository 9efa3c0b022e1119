package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing/fstest"
	"time"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func compile(s check.Scenario) (*trial.Plan, error) {
	const name = "generated.yaml"
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: fstest.MapFS{name: {Data: []byte(s.String())}}}, name, nil)
	if err != nil {
		return nil, err
	}
	return trial.NewPlan(scenario)
}

// errEnough ends a play before its last step.
var errEnough = errors.New("enough")

// play leaves it to settle to let time pass after each step.
func play(ctx context.Context, plan *trial.Plan, target trial.Target, seed uint64, settle func(*world, int) error) error {
	var stopped error
	afterStep := func(opened trial.World, step int) error {
		w := opened.(*world)
		stopped = settle(w, step)
		w.refusals, w.lasts = nil, 0
		return stopped
	}
	result, err := trial.Trial{Plan: plan, Target: evenTarget{target}, Seed: seed, Serial: true, AfterStep: afterStep}.Play(ctx)
	switch {
	case errors.Is(stopped, errEnough):
		return nil
	case err == nil && result.Outcome == metrics.Broken:
		return fmt.Errorf("%s\n%s", result.Why.Chain[0], result.Why.Quote)
	}
	return err
}

type evenTarget struct{ trial.Target }

func (t evenTarget) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	opened, err := t.Target.Open(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	return &world{World: opened}, nil
}

// world takes a refusal as one more fact, and passes over the steps that cannot mean the same on both targets.
type world struct {
	trial.World
	refusals []*view.Refusal
	// lasts is how long the current step's fault does, which no fact need show.
	lasts time.Duration
}

func (w *world) Start(ctx context.Context, action spec.Action, draws random.Stream) error {
	if !hasProcess(w.View(), action) {
		return nil
	}
	if fail, fails := action.(*spec.Fail); fails {
		w.lasts = fail.For.Quantile(0.5)
	}
	err := w.World.Start(ctx, action, draws)
	if refusal, refused := errors.AsType[*view.Refusal](err); refused {
		w.refusals = append(w.refusals, refusal)
		return nil
	}
	return err
}

func (w *world) lines() check.Lines {
	// It sorts after every kind.
	return append(check.LinesOf(w.View()), slices.Repeat([]string{"refused"}, len(w.refusals))...)
}

// hasProcess is false for a step that ends a process which does not run, or may be on a machine that does not answer.
// The simulator then writes the outcome itself, as nobody can on a cluster.
func hasProcess(state *view.State, action spec.Action) bool {
	runs := true
	switch action := action.(type) {
	case *spec.EndContainer:
	case *spec.Complete:
		runs = programRuns(action.Find(state))
	case *spec.Fail:
		if action.Head == "" {
			return true
		}
		cluster := state.NamedCluster(action.Head)
		runs = cluster != nil && cluster.Head() != nil && cluster.Head().Status.Ready
	default:
		return true
	}
	for pod := range view.All[*view.Pod](state) {
		runs = runs && (!pod.Bound() || pod.Status.Node != nil && !pod.Status.Node.Gone && !pod.Status.Node.Status.Silent)
	}
	return runs
}

func programRuns(job view.Object) bool {
	switch job := job.(type) {
	case *view.Job:
		return job.Status.Ready > 0 && job.Status.Ready == job.Spec.Completions-job.Status.Succeeded
	case *view.RayJob:
		cluster := job.Status.Cluster
		return job.Status.Phase == view.JobRunning && job.Status.Entrypoint == "RUNNING" && cluster != nil && cluster.Status.HeadReady
	}
	return false
}
