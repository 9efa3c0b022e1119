package trial

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// expect fails as soon as the condition can no longer be met, so that the diagnosis sees a state in which it is false.
func (p *player) expect(e *spec.Expect) error {
	condition, err := p.expression(e.That)
	if err != nil {
		return err
	}
	began := p.now()
	lastChance, trueSince := began+max(0, e.Within-e.For), view.Never
	for {
		holds, err := condition.Holds(p.world.View())
		now, until := p.now(), lastChance
		switch {
		case err != nil:
			return err
		case holds:
			trueSince = min(trueSince, now)
			until = trueSince + e.For
		case now >= lastChance:
			return p.unmet(e, condition, trueSince)
		default:
			trueSince = view.Never
		}
		if holds && now >= until {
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

func (p *player) unmet(e *spec.Expect, condition *expect.Expression, trueSince time.Duration) error {
	shortfall := condition.Shortfall(p.world.View())
	symptom := "expected " + shortfall.Wanted
	if e.For > 0 {
		symptom += ", lasting " + diagnose.Duration(e.For)
	}
	if e.Within > 0 {
		symptom += " within " + diagnose.Duration(e.Within)
	}
	if shortfall.Saw != "" {
		symptom += ", saw " + shortfall.Saw
	}
	if trueSince != view.Never {
		symptom += " after " + diagnose.Duration(p.now()-trueSince)
	}
	if e.Name != "" {
		symptom = e.Name + ": " + symptom
	}
	return p.fail(p.step, "part"+strconv.FormatInt(shortfall.Part, 10), symptom, p.diagnosis().Answer(shortfall.Question))
}

func (p *player) let(l *spec.Let) error {
	for _, binding := range l.Bindings {
		expression, err := p.expression(binding.Value)
		if err != nil {
			return err
		}
		value, ok, err := expression.Value(p.world.View())
		if err != nil {
			return err
		}
		if !ok {
			chain := p.diagnosis().Answer(expression.Shortfall(p.world.View()).Question)
			return p.fail(p.step, binding.Name, binding.Value.Text+" has no value", chain)
		}
		if p.variables == nil {
			p.variables = map[string]spec.Value{}
		}
		p.variables[binding.Name] = value
	}
	return nil
}

func (p *player) await(a *spec.Await) error {
	deadline := spec.MaxElapsed
	if a.Within > 0 {
		deadline = min(deadline, p.now()+a.Within)
	}
	for !p.hasEnded(a.Name) {
		if p.now() < deadline {
			if err := p.advance(deadline, true); err != nil {
				return err
			}
			continue
		}
		symptom := a.Name + " never ended"
		if a.Within > 0 {
			symptom = fmt.Sprintf("%s did not end within %s", a.Name, diagnose.Duration(a.Within))
		}
		return p.fail(p.step, "unended", symptom, p.whyUnended(a.Name))
	}
	return nil
}

func (p *player) workNamed(name string) *view.Work {
	all := p.world.View().Work
	if i := slices.IndexFunc(all, func(w *view.Work) bool { return w.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

func (p *player) hasEnded(name string) bool {
	if s := p.streamNamed(name); s != nil {
		return s.over && p.firstUnended(s) == nil
	}
	if load := p.world.View().Loads[name]; load != nil {
		return load.Done
	}
	work := p.workNamed(name)
	return work == nil || work.Done()
}

func (p *player) whyUnended(name string) diagnose.Chain {
	if work := p.workNamed(name); work != nil {
		return p.diagnosis().Work(work)
	}
	s := p.streamNamed(name)
	if s == nil || p.firstUnended(s) == nil {
		return diagnose.Chain{}
	}
	obj := p.firstUnended(s)
	chain := p.diagnosis().Object(obj)
	if len(chain.Links) == 0 {
		return diagnose.Chain{Rules: []string{"running"}, Links: []string{view.Describe(obj) + " is still running"}}
	}
	chain.Links[0] = view.Describe(obj) + ": " + chain.Links[0]
	return chain
}
