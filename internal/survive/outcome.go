package survive

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// harm is how bad a trial was.
type harm uint8

const (
	unharmed harm = iota
	// passing is an outage, or the failure of one of the scenario's own expectations, after which all came back.
	passing
	lasting
)

// outcome is one trial of a probe.
type outcome struct {
	metrics.Trial
	probe *probe
	// missed says why a fault did not strike, in which case the trial says nothing.
	missed string
	harm   harm
	// failed is nil where the trial passed, or where one of the scenario's own steps failed.
	failed *condition
	codes  []diagnose.Code
	root   string
	// measured is false if the trial ended before the last strike. Recovery is view.Never if something was not ready at the end.
	measured         bool
	outage, recovery time.Duration
	remark           string
	effort           uint64
	// err is bad input that showed only in the trial.
	err error
}

func (o outcome) chain() string { return strings.Join(o.Why.Chain, "; ") }

// play counts a trial, and keeps what it assumed.
func (s *Search) play(t trial.Trial) (metrics.Trial, error) {
	t.Target = s.target
	end, err := t.Play(s.ctx)
	s.played.Add(1)
	s.assume(end.Assumptions...)
	return end, err
}

func (s *Search) assume(assumptions ...metrics.Assumption) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, a := range assumptions {
		s.assumed[a] = true
	}
}

// witness follows one trial from its first strike to the end of its window.
type witness struct {
	*Search
	outcome
	// begun is how many moves have, with how many steps, and landed which of them have shown.
	begun, strikes int
	landed         []bool
	// struckAt is the time of the last strike, and readyAt the one since which all has been ready.
	struckAt, readyAt time.Duration
}

func (s *Search) try(p *probe, seed uint64) outcome {
	w := &witness{Search: s, outcome: outcome{probe: p}, landed: make([]bool, len(p.sequence))}
	w.Trial, w.err = s.play(trial.Trial{
		Plan: p.plan, Seed: seed, Watch: w.watch, AfterStep: w.afterStep, AtEnd: w.atEnd,
		AtFailure: func(_ diagnose.Case, chain diagnose.Chain) {
			w.codes, w.root = chain.Codes, cmp.Or(chain.Root().Name, "expectation")
		},
	})
	w.judge()
	return w.outcome
}

func (w *witness) afterStep(world trial.World, index int) error {
	switch step := w.probe.stepAt(index); {
	case step == nil:
	case step.part == strike:
		w.begun, w.strikes, w.struckAt = step.move+1, w.strikes+1, world.View().Now
		w.watch(world.View())
	case step.part == window:
		w.close(world)
	}
	return nil
}

func (w *witness) watch(state *view.State) {
	if w.begun == 0 || w.measured {
		return
	}
	for i, m := range w.probe.sequence[:w.begun] {
		w.landed[i] = w.landed[i] || m.Landed == nil || m.Landed(state)
	}
	for _, recovered := range w.probe.recovered {
		holds, _ := recovered.Holds(state) // It is our own, and has no loop.
		if !holds {
			w.readyAt = view.Never
			return
		}
	}
	w.readyAt = min(w.readyAt, state.Now)
}

func (w *witness) close(world trial.World) {
	state := world.View()
	w.watch(state)
	w.measured, w.recovery = true, view.Never
	if w.readyAt != view.Never {
		w.recovery = max(0, w.readyAt-w.struckAt)
	}
	for _, load := range w.loads {
		if figures := state.Loads[load.name]; figures != nil {
			w.outage = max(w.outage, figures.Outage)
		}
	}
	if w.readyAt != view.Never && w.begun > 0 {
		w.remark = w.whatIsLeft(world)
	}
}

// whatIsLeft is for what a fault has asked for and not got, such as a new worker or an upgrade.
func (w *witness) whatIsLeft(world trial.World) string {
	for _, m := range w.probe.sequence {
		if m.Left == nil {
			continue
		}
		if left := m.Left(world.View()); left != "" {
			return left
		}
	}
	for _, workload := range w.workloads {
		live := world.View().Lookup(workload.Kind(), view.WrittenName(workload))
		if live == nil {
			continue
		}
		chain := w.probe.plan.CaseOf(world, nil).Object(live)
		if len(chain.Links) > 0 && chain.Root().Role != diagnose.Passes {
			return strings.Join(chain.Links, "; ")
		}
	}
	return ""
}

// atEnd lets the window run out after one of the scenario's own expectations has ended the trial.
func (w *witness) atEnd(world trial.World, _ *metrics.Trial) (err error) {
	struck := w.strikes > 0 && w.strikes == len(w.probe.texts(strike))
	for end := w.struckAt + w.Within; struck && !w.measured && err == nil; {
		err = world.Advance(w.ctx, end, true)
		w.watch(world.View())
		if world.View().Now >= end {
			w.close(world)
		}
	}
	w.effort = trial.EffortOf(world)
	return err
}

func (w *witness) judge() {
	step := w.probe.stepAt(slices.IndexFunc(w.probe.plan.Steps, func(s *spec.Step) bool { return s.Position.String() == w.Why.Step }))
	if step != nil {
		w.failed = step.condition
	}
	unlanded := slices.Index(w.landed, false)
	switch {
	case w.err != nil:
		w.missed = w.err.Error()
	case w.Outcome == metrics.Broken:
		w.missed = w.chain()
		w.noteBroken(w.outcome)
	case w.Outcome == metrics.Skipped, step != nil && step.part <= strike:
		w.missed = w.chain()
	case unlanded >= 0:
		w.missed = cmp.Or(w.probe.sequence[unlanded].Unlanded, "the scenario failed before it")
	case w.Outcome == metrics.Passed:
	case w.failed != nil && w.failed.sort != shortOutage, w.failed == nil && w.recovery == view.Never:
		w.harm = lasting
	default:
		w.harm = passing
	}
}

func (s *Search) noteBroken(end outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() == nil {
		s.broken = append(s.broken, cmp.Or(end.probe.describe(true), "without a fault")+": "+end.chain())
	}
}
