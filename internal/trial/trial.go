package trial

import (
	"errors"
	"fmt"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/trial/history"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// maxEvents bounds a trial's timeline. Past it the first and the last half are kept, since the cause lies near one end.
const maxEvents = 20_000

// Trial is one play of a plan.
type Trial struct {
	Plan   *Plan
	Target Target
	Seed   uint64
	// Serial means that the target cannot replay a seed, or have two worlds at a time.
	Serial bool
	// Retires lets the simulator keep only a summary of the arrivals that have ended. The functions below may then be called for more than one play.
	Retires bool
	// Detailed keeps the trial's history.
	Detailed bool
	// SampleGap is the least time between the samples of that history.
	SampleGap time.Duration
	// AfterStep, if set, is called after each step, and may let time pass while no stream is going.
	AfterStep func(World, int) error
	// Judged, if set, sees each expectation as it is judged.
	Judged func(Judgement, *metrics.Trial)
	// AtFailure, if set, sees the world in which the trial has failed, and the chain of the cause.
	AtFailure func(diagnose.Case, diagnose.Chain)
	// Watch, if set, sees the state after every change.
	Watch func(*view.State)
	// AtEnd, if set, sees the world once the trial is judged and before it is closed.
	AtEnd func(World, *metrics.Trial) error
}

// CaseOf is what a diagnosis of a world that plays this plan can look at.
func (p *Plan) CaseOf(world World, rejected []metrics.Rejection) diagnose.Case {
	return diagnose.Case{State: world.View(), Env: &p.Environment, Explainers: all.Explainers, Rejected: rejected}
}

func (t Trial) playOnce(p *player) (metrics.Trial, error) {
	p.afterStep, p.watch = t.AfterStep, t.Watch
	p.judged = t.Judged
	if !t.Serial {
		p.replays = t.Target
	}
	if t.Detailed {
		p.result.Detail, p.history = &metrics.Detail{Seed: t.Seed}, &history.History{Gap: t.SampleGap, Bounds: t.Plan.bounds()}
		p.record = p.keepEvent
	}
	err := t.conduct(p)
	if bad, ok := errors.AsType[*input.Error](err); ok {
		if bad.File == "" && p.world != nil && len(p.Steps) > 0 {
			return p.result, &input.Error{Position: p.Steps[p.step].Position, Cause: bad.Cause, Mend: bad.Mend}
		}
		return p.result, bad
	}
	if err != nil {
		first, rest, _ := strings.Cut(err.Error(), "\n")
		p.result.Outcome, p.result.Why = metrics.Broken, metrics.Explanation{Key: varying.ReplaceAllString(first, "#"), Chain: []string{first}, Quote: rest}
	}
	if t.Detailed {
		p.result.Detail.Outcome = p.result.Outcome
	}
	return p.result, nil
}

// varying matches the parts of an error that differ from one trial to the next.
var varying = regexp.MustCompile(`\S*\d\S*`)

func (t Trial) conduct(p *player) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in raysim itself: %v\n%s", fault, debug.Stack())
		}
	}()
	p.world, err = t.Target.Open(p.ctx, t.Seed, p.record)
	if err != nil {
		p.world = nil
		return err
	}
	defer func() { err = errors.Join(err, p.world.Close()) }()

	err = p.play()
	if end, ok := errors.AsType[*ending](err); ok {
		p.result.Outcome, p.result.Why = end.outcome, end.why
		if t.Detailed {
			p.result.Detail.About = p.history.About(end.chain.About)
		}
		if t.AtFailure != nil && end.outcome == metrics.Failed {
			t.AtFailure(p.diagnosis(), end.chain)
		}
	} else if err != nil {
		return err
	}
	if p.result.Outcome != metrics.Skipped {
		p.measure()
	}
	if assuming, ok := p.world.(Assuming); ok {
		p.result.Assumptions = assuming.Assumptions()
	}
	if t.Detailed {
		p.result.Detail.Elapsed = p.now().Seconds()
		p.history.Fill(p.result.Detail, p.world.View(), p.limits())
	}
	if t.AtEnd != nil {
		return t.AtEnd(p.world, &p.result)
	}
	return nil
}

func (p *player) keepEvent(event metrics.Event) {
	detail := p.result.Detail
	if len(detail.Events) == maxEvents {
		const from, to = maxEvents / 2, maxEvents * 3 / 4
		detail.Events = slices.Replace(detail.Events, from, to, p.history.Spare(detail.Events[from:to])...)
		detail.DroppedEvents += maxEvents - len(detail.Events)
	}
	detail.Events = append(detail.Events, event)
	var state *view.State
	if p.world != nil {
		state = p.world.View()
	}
	p.history.Event(event, state)
}
