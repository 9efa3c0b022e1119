// Package shrink finds the smallest scenario that fails as a larger one did.
package shrink

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// Subject is a scenario, and a cause with which it failed.
type Subject struct {
	Scenario *spec.Scenario
	Cause    metrics.Explanation
	// Seeds are tried in turn. The first had the cause, and the others are for when a change takes a race away from that.
	Seeds []uint64
	// Pinned are the indexes of steps that stay. Faults stay too, and without them the scenario has to pass.
	Pinned, Faults []int
	Simulator      func(*spec.Scenario) (trial.Target, error)
	// Budget bounds the search, in the simulator's events.
	Budget uint64
	// Progress, if set, is called for each scenario that is tried.
	Progress func()
}

// Shrunk is a scenario's text, and how it fails.
type Shrunk struct {
	metrics.Shrunk
	Text []byte
}

// Scenario returns the text of a file at path, which it has played as it is. If ctx ends, that is the smallest so far.
func Scenario(ctx context.Context, subject Subject, path, comment string) (*Shrunk, error) {
	pinned, applying := slices.Concat(subject.Pinned, subject.Faults), []int{}
	for i, step := range subject.Scenario.Steps {
		if step.Position.String() == subject.Cause.Step {
			pinned = append(pinned, i)
		}
		if _, applies := step.Action.(*spec.Apply); applies {
			applying = append(applying, i)
		}
	}
	// An object that is taken out of its file is written without what may be a secret, and that may be what the failure needs.
	for _, pinned := range [][]int{pinned, slices.Concat(pinned, applying)} {
		s := &search{Subject: subject, ctx: ctx, seed: subject.Seeds[0]}
		shrunk, err := s.write(s.Scenario.Sketch().Smallest(pinned, s.keeps), path, comment)
		if shrunk != nil || err != nil {
			return shrunk, err
		}
	}
	return nil, input.Position{File: path}.Errorf("with its secrets hidden, the scenario no longer fails in the same way").
		WithMend("keep the manifests in files of their own, and name those")
}

// write returns nil if the text does not fail as the sketch did.
func (s *search) write(smallest *spec.Sketch, path, comment string) (*Shrunk, error) {
	if s.cut {
		comment += "\nThe search for a smaller one ended early. `raysim run --shrink` goes on from here."
	}
	text, err := smallest.Text(filepath.Dir(path), s.seed, comment)
	if err != nil {
		return nil, err
	}
	s.ctx = context.WithoutCancel(s.ctx)
	written, _ := spec.LoadScenario(all.Kinds, input.Source{}.With(path, text), path, nil) // What does not read does not fail either.
	end := s.play(written, []uint64{s.seed}, s.hasCause)
	if end == nil {
		return nil, nil
	}
	return &Shrunk{Text: text, Shrunk: metrics.Shrunk{
		File: path, Seed: s.seed, Cause: strings.Join(end.Why.Chain, "; "), From: sizeOf(s.Scenario), To: sizeOf(written), Cut: s.cut,
	}}, nil
}

type search struct {
	Subject
	ctx   context.Context //nolint:containedctx // A search lives for one call.
	seed  uint64
	spent uint64
	cut   bool
}

func (s *search) keeps(smaller *spec.Sketch) bool {
	s.cut = s.spent > s.Budget || s.ctx.Err() != nil
	if s.cut {
		return false
	}
	if s.Progress != nil {
		s.Progress()
	}
	others := slices.DeleteFunc(slices.Clone(s.Seeds), func(seed uint64) bool { return seed == s.seed })
	end := s.play(s.compile(smaller), append([]uint64{s.seed}, others...), func(t metrics.Trial) bool {
		return s.hasCause(t) && t.Why.Step == s.Cause.Step
	})
	passes := func(t metrics.Trial) bool { return t.Outcome == metrics.Passed }
	if end == nil || len(s.Faults) > 0 && s.play(s.compile(smaller.Without(s.Faults)), []uint64{end.Seed}, passes) == nil {
		return false
	}
	s.seed = end.Seed
	return true
}

// hasCause leaves out the step's name, which goes by its place.
func (s *search) hasCause(t metrics.Trial) bool {
	_, wanted, _ := strings.Cut(s.Cause.Key, "/")
	_, got, _ := strings.Cut(t.Why.Key, "/")
	return t.Outcome == metrics.Failed && got == wanted && t.Why.Undecided == s.Cause.Undecided
}

// compile returns nil for a scenario that has lost what another of its parts needs.
func (s *search) compile(sketch *spec.Sketch) *spec.Scenario {
	// Reading a step or an object takes about as long as so many events.
	const eventsPerPart = 500
	scenario, _ := sketch.Compile()
	read := cmp.Or(scenario, s.Scenario)
	s.spent += eventsPerPart * uint64(len(read.Steps)+len(read.Manifests()))
	return scenario
}

// play returns the first trial that is as wanted, or nil.
func (s *search) play(scenario *spec.Scenario, seeds []uint64, wanted func(metrics.Trial) bool) *metrics.Trial {
	if scenario == nil {
		return nil
	}
	plan, err := trial.NewPlan(scenario)
	if err != nil {
		return nil
	}
	target, err := s.Simulator(scenario)
	if err != nil {
		return nil
	}
	count := func(world trial.World, _ *metrics.Trial) error {
		s.spent += trial.EffortOf(world)
		return nil
	}
	for _, seed := range seeds {
		end, err := trial.Trial{Plan: plan, Target: target, Seed: seed, AtEnd: count}.Play(s.ctx)
		if err != nil {
			return nil
		}
		if wanted(end) {
			return &end
		}
	}
	return nil
}

func sizeOf(scenario *spec.Scenario) metrics.Size {
	size := metrics.Size{Steps: len(scenario.Steps)}
	for _, m := range scenario.Manifests() {
		if m.GVK.Kind == "Node" {
			size.Nodes++
		} else {
			size.Objects++
		}
	}
	for _, pool := range scenario.Environment.NodePools {
		size.Nodes += pool.Count
	}
	return size
}
