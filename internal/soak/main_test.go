package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func TestEveryModelIsReached(t *testing.T) {
	var log strings.Builder
	s := soak{player: player{sim.NewTarget, time.Hour}, first: 1, count: 400, keepIn: t.TempDir(), log: &log}
	sum := s.run(t.Context())
	if sum.played != 400 || sum.twice != 20 || sum.faults > 0 {
		t.Errorf("got %+v\n%s", sum, &log)
	}
	for i, sign := range signs {
		if sum.reached[i] == 0 {
			t.Errorf("in no scenario: %s", sign.what)
		}
	}
	folders, _ := filepath.Glob("../model/*/generate.go")
	more, _ := filepath.Glob("../model/*/component.go")
	for _, path := range append(folders, more...) {
		if name := filepath.Base(filepath.Dir(path)); !slices.ContainsFunc(signs, func(s sign) bool { return s.model == name }) {
			t.Errorf("nothing shows whether %s is reached", name)
		}
	}
}

// flawed is the simulator, with something done each time that it is to advance.
type flawed struct {
	trial.Target
	flaw func(context.Context, *view.State)
}

type flawedWorld struct {
	trial.World
	flaw func(context.Context, *view.State)
}

func (f flawed) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	world, err := f.Target.Open(ctx, seed, record)
	return flawedWorld{world, f.flaw}, err
}

func (w flawedWorld) Advance(ctx context.Context, until time.Duration, watching bool) error {
	w.flaw(ctx, w.View())
	return w.World.Advance(ctx, until, watching)
}

func TestEachKindOfFlawIsKept(t *testing.T) {
	var calls atomic.Int64
	for want, flaw := range map[string]func(context.Context, *view.State){
		"a fault in raysim itself": func(context.Context, *view.State) { panic("flawed") },
		"are counted as":           func(_ context.Context, state *view.State) { state.Pods.Pending++ },
		"did not end within":       func(ctx context.Context, _ *view.State) { <-ctx.Done() },
		"cannot be interrupted":    func(context.Context, *view.State) { <-t.Context().Done() },
		"gave other bytes": func(_ context.Context, state *view.State) {
			for node := range view.All[*view.Node](state) {
				node.Labels = map[string]string{"calls": time.Duration(calls.Add(1)).String()}
			}
		},
	} {
		simulator := func(scenario *spec.Scenario) (trial.Target, error) {
			target, err := sim.NewTarget(scenario)
			return flawed{target, flaw}, err
		}
		s := soak{player: player{simulator, time.Hour}, first: oneIn, count: 1, keepIn: t.TempDir(), log: io.Discard}
		if strings.Contains(want, "end within") || strings.Contains(want, "interrupted") {
			s.patience = time.Second
		}
		faults := s.run(t.Context()).faults
		path := filepath.Join(s.keepIn, "20.yaml")
		kept, _ := os.ReadFile(path)
		if faults != 1 || !strings.Contains(string(kept), want) {
			t.Errorf("got %d faults, and no %q in:\n%s", faults, want, kept)
		}
		result, err := sim.Run(t.Context(), path, sim.Options{})
		if err != nil || result.Outcomes[0].Seed != oneIn || result.Outcomes[0].Outcome == metrics.Broken {
			t.Errorf("what was kept does not play on its seed: %v", err)
		}
	}
}
