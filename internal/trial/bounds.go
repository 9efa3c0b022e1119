package trial

import (
	"errors"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Judgement is an expectation at the moment at which it is met, or can no longer be.
type Judgement struct {
	*spec.Expect
	Step      int
	Condition *expect.Expression
	State     *view.State
}

func expectationOf(action spec.Action) *spec.Expect {
	switch a := action.(type) {
	case *spec.Expect:
		return a
	case *spec.Require:
		return &a.Expect
	}
	return nil
}

// judgementOf is for a step as the variables have it now. It is not ok for one that expects nothing.
func (p *player) judgementOf(step int) (j Judgement, ok bool) {
	action, _ := p.Steps[step].Bind(p.variables) // What cannot be bound yet has no bounds.
	j = Judgement{Expect: expectationOf(action), Step: step, State: p.world.View()}
	if j.Expect != nil {
		j.Condition, _ = p.expression(j.That)
	}
	return j, j.Condition != nil
}

// tellJudged follows a step that has ended with err. If it failed, the expectations right after it would have seen the same state.
func (p *player) tellJudged(step int, err error) {
	end, ended := errors.AsType[*ending](err)
	if err != nil && (!ended || end.outcome != metrics.Failed || end.why.Step != p.Steps[step].Position.String()) {
		return
	}
	for i := step; i < len(p.Steps) && (i == step || ended); i++ {
		j, ok := p.judgementOf(i)
		if !ok || i > step && j.Within+j.For > 0 {
			return
		}
		p.judged(j, &p.result)
	}
}

// bounds are those of all expectations, with stand-ins for the limits that variables give.
func (p *Plan) bounds() (bounds []expect.Bound) {
	for _, condition := range p.conditions {
		bounds = append(bounds, condition.Bounds()...)
	}
	return bounds
}

// limits are the bounds as they have turned out so far.
func (p *player) limits() (bounds []expect.Bound) {
	for i := range p.Steps {
		if j, ok := p.judgementOf(i); ok {
			bounds = append(bounds, j.Condition.Bounds()...)
		}
	}
	return bounds
}
