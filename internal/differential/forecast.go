package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/sim"
)

const (
	// window is the least that the simulator runs after a step. Facts that change after longest are taken never to rest.
	window, longest = 10 * time.Minute, 6 * time.Minute
	// slowestPeriod is that of the scheduler's flush and KubeRay's routine pass. The lab may be anywhere in it when a step comes.
	slowestPeriod = 330 * time.Second
	// firstSeeds are always played. More are when none of them has the lab's outcome,
	// until mostAlive have come as far, or mostSeeds were tried.
	firstSeeds, mostAlive, mostSeeds = 16, 300, 3000
)

// rest is where the simulator came to after a step, and how long that took.
type rest struct {
	lines check.Lines
	after time.Duration
}

// forecast is what the simulator does with a scenario, over its seeds.
type forecast struct {
	plan   *trial.Plan
	target trial.Target
	// seen is what the lab has come to so far, and alive has the course of each seed that did the same.
	seen  []check.Lines
	alive [][]rest
	tried uint64
	// codes are those of the causes that the first seed could give at its rests.
	codes sets.Set[string]
}

func newForecast(s check.Scenario) (*forecast, error) {
	plan, err := compile(s)
	if err != nil {
		return nil, err
	}
	target, err := sim.NewTarget(plan.Scenario)
	return &forecast{plan: plan, target: target, codes: sets.New[string]()}, err
}

// forecastSettling drops the steps after which the simulator does not come to rest.
func forecastSettling(ctx context.Context, s check.Scenario) (check.Scenario, *forecast, error) {
	for {
		f, err := newForecast(s)
		for err == nil && f.tried < firstSeeds {
			err = f.trySeed(ctx)
		}
		if err != nil {
			return s, nil, err
		}
		restless := len(f.plan.Steps)
		for _, course := range f.alive {
			if i := slices.IndexFunc(course, func(r rest) bool { return r.after > longest }); i > 0 {
				restless = min(restless, i)
			}
		}
		if restless == len(f.plan.Steps) {
			return s, f, nil
		}
		s.Steps = without(s.Steps, restless-1)
	}
}

func without(items []string, i int) []string { return slices.Concat(items[:i], items[i+1:]) }

func (f *forecast) trySeed(ctx context.Context) error {
	f.tried++
	var course []rest
	draws := rand.New(rand.NewPCG(f.tried, 0))
	err := play(ctx, f.plan, f.target, f.tried, func(w *world, step int) error {
		r, err := simulateRest(ctx, w, window+time.Duration(draws.Int64N(int64(slowestPeriod))))
		if err == nil && step < len(f.seen) && !slices.Equal(r.lines, f.seen[step]) {
			course = nil
			return errEnough
		}
		course = append(course, r)
		if f.tried == 1 {
			f.codes.Insert(codesOf(f.plan.CaseOf(w, nil))...)
		}
		return err
	})
	if course != nil {
		f.alive = append(f.alive, course)
	}
	return err
}

// simulateRest looks at the facts within a second of each change.
func simulateRest(ctx context.Context, w *world, lasting time.Duration) (r rest, err error) {
	began := w.View().Now
	for err == nil && w.View().Now < began+lasting {
		err = w.Advance(ctx, min(w.View().Now+time.Second, began+lasting), false)
		if lines := w.lines(); !slices.Equal(lines, r.lines) {
			r = rest{lines, w.View().Now - began}
		}
		if err == nil {
			err = w.Advance(ctx, began+lasting, true)
		}
	}
	return r, err
}

// has reports whether a seed that was tried comes to these facts after the next step.
func (f *forecast) has(lines check.Lines) bool {
	return slices.ContainsFunc(f.alive, func(course []rest) bool { return slices.Equal(course[len(f.seen)].lines, lines) })
}

// find is has, with as many more seeds as that takes.
func (f *forecast) find(ctx context.Context, lines check.Lines) (found bool, err error) {
	for err == nil && !f.has(lines) && len(f.alive) < mostAlive && f.tried < mostSeeds {
		err = f.trySeed(ctx)
	}
	return f.has(lines), err
}

// slowest is the longest that a seed takes to rest after the next step.
func (f *forecast) slowest() (after time.Duration) {
	for _, course := range f.alive {
		after = max(after, min(course[len(f.seen)].after, longest))
	}
	return after
}

// races counts the steps after which the seeds so far are not all alike.
func (f *forecast) races() (steps int) {
	for i, first := range f.alive[0] {
		if slices.ContainsFunc(f.alive, func(course []rest) bool { return !slices.Equal(course[i].lines, first.lines) }) {
			steps++
		}
	}
	return steps
}

// accept moves on to the next step, with the seeds that came to these facts.
func (f *forecast) accept(lines check.Lines) {
	f.alive = slices.DeleteFunc(f.alive, func(course []rest) bool { return !slices.Equal(course[len(f.seen)].lines, lines) })
	f.seen = append(f.seen, lines)
}

// gap is how the lab's facts after a step differ from the nearest of the simulator's.
type gap struct {
	Step      int
	Real      check.Lines `yaml:",omitempty"`
	Simulated check.Lines `yaml:",omitempty"`
	// Said is what the lab gave as its reasons for a refusal.
	Said []string `yaml:",omitempty"`
}

func (g *gap) String() string {
	return fmt.Sprintf("after step %d\n%s%s%s", g.Step+1,
		prefixed("  real: ", g.Real), prefixed("  said: ", g.Said), prefixed("  sim:  ", g.Simulated))
}

func prefixed(prefix string, lines check.Lines) (text string) {
	for _, line := range lines {
		text += prefix + line + "\n"
	}
	return text
}

func (f *forecast) gapTo(lines check.Lines) (nearest *gap) {
	for _, course := range f.alive {
		simulated := course[len(f.seen)].lines
		g := &gap{Step: len(f.seen), Real: lines.Minus(simulated), Simulated: simulated.Minus(lines)}
		if nearest == nil || len(g.Real)+len(g.Simulated) < len(nearest.Real)+len(nearest.Simulated) {
			nearest = g
		}
	}
	return nearest
}
