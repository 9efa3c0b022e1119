package trial

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial/history"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// player plays one trial.
type player struct {
	*Plan
	ctx    context.Context //nolint:containedctx // A player lives for one call.
	world  World
	result metrics.Trial
	// record and history are nil unless the trial's detail is wanted.
	record  Recorder
	history *history.History

	// replays is nil for a target that cannot play a seed again. Rehearsal is nil unless this is such a play.
	replays   Target
	rehearsal *rehearsal
	afterStep func(World, int) error
	judged    func(Judgement, *metrics.Trial)
	watch     func(*view.State)
	// kept are the jobs that must not be retired.
	kept view.Missed

	step      int
	variables map[string]spec.Value
	streams   []*stream
	// strand is the one whose step is being played, or nil.
	strands []*strand
	strand  *strand
	// actions counts those that each step has handed to the world.
	actions []int
	held    []heldWork
	// reminders are what the player itself has to do later, soonest first.
	reminders []reminder
	started   []*spec.Load
	// seen are the kinds that there have been objects of, and firstOwner is when the first that makes pods was applied.
	seen       []view.Kind
	firstOwner time.Duration
	// struck means that some fault has met a pod.
	struck bool
	misses []miss
}

func newPlayer(ctx context.Context, plan *Plan, seed uint64) *player {
	return &player{
		Plan: plan, ctx: ctx, result: metrics.Trial{Seed: seed, Outcome: metrics.Passed}, firstOwner: view.Never,
		actions: make([]int, len(plan.Steps)),
	}
}

type reminder struct {
	at time.Duration
	do func() error
}

// ending is the end of a trial that did not pass. It travels as an error, so that any depth can end the trial.
type ending struct {
	outcome metrics.Outcome
	why     metrics.Explanation
	chain   diagnose.Chain
}

func (e *ending) Error() string { return strings.Join(e.why.Chain, "; ") }

func (p *player) now() time.Duration { return p.world.View().Now }

func (p *player) diagnosis() diagnose.Case {
	return p.CaseOf(p.world, p.result.Rejected)
}

// fail ends the trial at a step, with a symptom and the chain that leads on from it.
func (p *player) fail(step int, key, symptom string, chain diagnose.Chain) *ending {
	if chain.Advice != "" {
		chain.Links = append(slices.Clip(chain.Links), "to mend that, "+chain.Advice)
	}
	return &ending{outcome: metrics.Failed, chain: chain, why: metrics.Explanation{
		Key:   strings.Join(append([]string{p.Steps[step].ID, key}, chain.Rules()...), "/"),
		Chain: append([]string{symptom}, chain.Links...),
		Quote: chain.Quote,
		Step:  p.Steps[step].Position.String(),
	}}
}

func (p *player) play() error {
	defer p.stopStrands()
	err := p.playSteps(0, len(p.Steps))
	if err == nil {
		err = p.awaitStrands()
	}
	if err == nil {
		err = p.advance(p.now(), false)
	}
	if err != nil {
		return err
	}
	return p.judgeMisses()
}

func (p *player) playSteps(from, to int) error {
	for i := from; i < to; i += 1 + p.Steps[i].Beside {
		step := p.Steps[i]
		p.step = i
		action, err := step.Bind(p.variables)
		if err != nil {
			return err
		}
		if err := p.advance(p.now(), false); err != nil {
			return err
		}
		p.noteKinds()
		p.forgiveSetUps()
		if p.record != nil {
			p.record(metrics.Event{At: p.now().Seconds(), Object: "step " + strconv.Itoa(i+1), Reason: action.Verb(), Message: step.Position.String()})
		}
		err = p.perform(action)
		if p.judged != nil {
			p.tellJudged(i, err)
		}
		if err == nil && p.afterStep != nil {
			err = p.afterStep(p.world, i)
		}
		if err != nil {
			return err
		}
		if p.world.View().Missed().Any() {
			return errMissed
		}
	}
	return nil
}

func (p *player) perform(action spec.Action) error {
	switch a := action.(type) {
	case *spec.Patch:
		if a.Refused != nil {
			return p.expectRefusal(a.Refused, a)
		}
	case *spec.Apply:
		if a.Refused != nil {
			return p.applyRefused(a)
		}
		for _, m := range a.Manifests {
			if err := p.start(p.step, &spec.ApplyObject{Manifest: m}, a.ContinueOnError); err != nil {
				return err
			}
		}
		return nil
	case *spec.Wait:
		stream := p.stream()
		return p.advance(p.now()+a.Duration.Draw(&stream), false)
	case *spec.Expect:
		return p.expect(a)
	case *spec.Require:
		err := p.expect(&a.Expect)
		if unmet, ok := errors.AsType[*ending](err); ok && unmet.why.Step == p.Steps[p.step].Position.String() {
			unmet.outcome, unmet.why.Undecided = metrics.Skipped, false
		}
		return err
	case *spec.Let:
		return p.let(a)
	case *spec.Meanwhile:
		p.beginStrand(p.step+1, p.step+1+p.Steps[p.step].Beside)
		return nil
	case *spec.Arrivals:
		return p.beginArrivals(a)
	case *spec.Faults:
		return p.beginFaults(a)
	case *spec.Fail, *spec.Drain, *spec.Delete:
		draws := p.stream().For("node")
		return p.strike(p.step, a, &draws, false)
	case *spec.Await:
		return p.await(a)
	case spec.RayWork:
		if p.clusterToCome(a) != nil {
			p.held = append(p.held, heldWork{p.step, a})
			return nil
		}
	case *spec.Stop:
		p.held = slices.DeleteFunc(p.held, func(held heldWork) bool { return held.Submitted().Name == a.Name })
		if s := p.streamNamed(a.Name); s != nil {
			s.over = true
			return nil
		}
	case *spec.Load:
		p.started = append(p.started, a)
		if err := p.start(p.step, a, false); err != nil || a.Background {
			return err
		}
		return p.await(&spec.Await{Name: a.Name})
	}
	return p.start(p.step, action, false)
}

// stream gives the current step's draws.
func (p *player) stream() random.Stream { return p.streamOf(p.step) }

func (p *player) streamOf(step int) random.Stream {
	return random.New(p.result.Seed, "step", p.Steps[step].Draws)
}

func (p *player) hand(step int, action spec.Action) error {
	if apply, ok := action.(*spec.ApplyObject); ok {
		p.noteApplied(apply.Manifest)
	}
	p.actions[step]++
	return p.world.Start(p.ctx, action, p.streamOf(step).Nth(p.actions[step]))
}

// start hands an action to the world. A refusal is reported, and unless it is tolerated, fails the step.
func (p *player) start(step int, action spec.Action, tolerated bool) error {
	const mostRejections = 100
	err := p.hand(step, action)
	refusal, refused := errors.AsType[*view.Refusal](err)
	if !refused {
		return err
	}
	rejection := metrics.Rejection{Object: refusal.Object, Message: refusal.Message}
	if len(p.result.Rejected) < mostRejections && !slices.Contains(p.result.Rejected, rejection) {
		p.result.Rejected = append(p.result.Rejected, rejection)
	}
	p.recordRefusal(refusal)
	if tolerated {
		return nil
	}
	reason, _, _ := strings.Cut(refusal.Message, "\n")
	chain := diagnose.Chain{Links: []string{reason}, Refusal: refusal}
	return p.fail(step, "refused", fmt.Sprintf("%s of %s was refused", action.Verb(), refusal.Object), chain)
}

func (p *player) remind(at time.Duration, do func() error) {
	i, _ := slices.BinarySearchFunc(p.reminders, at, func(r reminder, at time.Duration) int {
		if r.at <= at {
			return -1
		}
		return 1
	})
	p.reminders = slices.Insert(p.reminders, i, reminder{at, do})
}

// advance lets time pass up to until, and keeps the streams going. If watching, it may return earlier, as it does after any change.
func (p *player) advance(until time.Duration, watching bool) error {
	if p.strand != nil {
		return p.strand.wait(until, watching)
	}
	for {
		next, watch := min(until, spec.MaxElapsed), watching || len(p.held) > 0 || p.watch != nil
		for _, s := range p.strands {
			if !s.over {
				next, watch = min(next, s.until), watch || s.watching
			}
		}
		if len(p.reminders) > 0 {
			next = min(next, p.reminders[0].at)
		}
		if p.history != nil {
			if due := p.history.Due(); due > p.now() {
				next = min(next, due)
			} else {
				watch = true
			}
		}
		if err := p.world.Advance(p.ctx, next, watch); err != nil {
			return err
		}
		now := p.now()
		if p.watch != nil {
			p.watch(p.world.View())
		}
		acted, err := p.releaseWork()
		if err != nil {
			return err
		}
		if p.history != nil && now >= p.history.Due() {
			p.history.Sample(p.world.View())
		}
		for len(p.reminders) > 0 && p.reminders[0].at <= now {
			do := p.reminders[0].do
			p.reminders, acted = p.reminders[1:], true
			if err := do(); err != nil {
				return err
			}
		}
		resumed, err := p.resumeStrands()
		switch {
		case err != nil:
			return err
		case (acted || resumed) && now >= until:
			// What the reminders set off at this instant has to run first.
		case watching || now >= until:
			return nil
		case now >= spec.MaxElapsed:
			return p.Steps[p.step].Errorf("the trial is past the limit of 365 days").WithMend("shorten its waits")
		}
	}
}
