package trial

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// expect fails as soon as the condition can no longer be met, so that the diagnosis sees a state in which it is false.
// A condition that is true for want of anything to check does not begin to hold, but neither does it break a stretch.
func (p *player) expect(e *spec.Expect) error {
	condition, err := p.expression(e.That)
	if err != nil {
		return err
	}
	followed, stop := condition.Follow(p.world.View())
	defer stop()
	began, unshown := p.now(), p.noteUnshown(condition)
	lastChance, trueSince, earned := began+max(0, e.Within-e.For), view.Never, false
	for {
		holds, err := followed.Holds(p.world.View())
		if err != nil {
			return err
		}
		now, until, blank := p.now(), lastChance, ""
		p.noteKinds()
		if holds && !earned {
			blank = p.blank(e, followed, now < lastChance)
			earned = blank == ""
		}
		switch {
		case holds && (earned || now >= lastChance):
			trueSince = min(trueSince, now)
			until = trueSince + e.For
		case now >= lastChance:
			end := p.unmet(e, condition, trueSince)
			end.why.Undecided = end.why.Undecided || unshown
			return end
		default:
			trueSince, earned = view.Never, false
		}
		if trueSince != view.Never && now >= until {
			if !earned {
				return p.unearned(e, condition, blank)
			}
			p.askForHandlers(condition)
			p.timed(e, trueSince-began)
			return nil
		}
		if now >= spec.MaxElapsed {
			return p.advance(until, false)
		}
		if condition.FollowsClock {
			// Each second at first, and then often enough to be right to a thousandth of the wait.
			until = min(until, now+max(time.Second, ((now-began)/1000).Truncate(time.Second)))
		}
		if err := p.advance(until, true); err != nil {
			return err
		}
	}
}

// timed records how long a named expectation took to become true.
func (p *player) timed(e *spec.Expect, took time.Duration) {
	if e.Name != "" && e.Within > 0 {
		metric := metrics.Metric{Scope: metrics.ScopeStep, Subject: e.Name, Name: "time", Unit: metrics.Seconds}
		p.result.Measurements = append(p.result.Measurements, metrics.Measurement{Metric: metric, Value: took.Seconds()})
	}
}

func expected(e *spec.Expect, wanted string) string {
	symptom := "expected " + wanted
	if e.Name != "" {
		symptom = e.Name + ": " + symptom
	}
	if e.For > 0 {
		symptom += ", lasting " + diagnose.Duration(e.For)
	}
	if e.Within > 0 {
		symptom += " within " + diagnose.Duration(e.Within)
	}
	return symptom
}

func (p *player) unmet(e *spec.Expect, condition *expect.Expression, trueSince time.Duration) *ending {
	shortfall := condition.Shortfall(p.world.View())
	symptom := expected(e, shortfall.Wanted)
	if shortfall.Saw != "" {
		symptom += ", saw " + shortfall.Saw
	}
	if trueSince != view.Never {
		symptom += " after " + diagnose.Duration(p.now()-trueSince)
	}
	end := p.fail(p.step, "part"+strconv.FormatInt(shortfall.Part, 10), symptom, p.diagnosis().Answer(shortfall.Question))
	end.why.Undecided = p.askForHandlers(condition) && shortfall.Variable == "loads" && !strings.Contains(shortfall.Field, "error")
	return end
}

// askForHandlers reports whether an expression reads a rate or a latency that the scenario does not say enough for.
func (p *player) askForHandlers(expression *expect.Expression) bool {
	deployments := expression.Unhandled(p.world.View())
	for _, name := range deployments {
		question := fmt.Sprintf("a rate or a latency is expected of deployment %s, which has no handler: say what it does under "+
			"environment.serve.handlers, as in %[1]s: {cpu: 20ms}, or %[1]s: {} if it takes no time", name)
		p.ask(question)
	}
	questions := expression.Unanswered(p.world.View())
	for _, question := range questions {
		p.ask(question)
	}
	return len(deployments)+len(questions) > 0
}

// noteUnshown reports whether an expression reads a part of an object that the target does not have.
func (p *player) noteUnshown(expression *expect.Expression) bool {
	paths := expression.Unshown(p.world.View())
	for _, path := range paths {
		p.ask("an expression reads " + path + ", which the simulator does not write: check its spelling, or play the scenario on a real target")
	}
	return len(paths) > 0
}

func (p *player) ask(question string) {
	if !slices.Contains(p.result.Unanswered, question) {
		p.result.Unanswered = append(p.result.Unanswered, question)
	}
}

func (p *player) let(l *spec.Let) error {
	for _, binding := range l.Bindings {
		expression, err := p.expression(binding.Value)
		if err != nil {
			return err
		}
		p.noteUnshown(expression)
		value, ok, err := expression.Value(p.world.View())
		if err != nil {
			return err
		}
		if !ok {
			chain := p.diagnosis().Answer(expression.Shortfall(p.world.View()).Question)
			return p.fail(p.step, binding.Name, binding.Value.Text+" has no value", chain)
		}
		p.askForHandlers(expression)
		if p.variables == nil {
			p.variables = map[string]spec.Value{}
		}
		p.variables[binding.Name] = value
	}
	return nil
}
