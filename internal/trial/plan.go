package trial

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Plan is a scenario with its expressions compiled. Any number of trials may play it at a time.
type Plan struct {
	*spec.Scenario
	linted      []metrics.Finding
	loads       []string
	conditions  []*expect.Expression
	expressions *sync.Map // spec.Expression to *expect.Expression
	// needsEnded means that a trial has shown that its jobs cannot be retired.
	needsEnded atomic.Bool
}

// NewPlan checks all that can be checked before a trial runs.
func NewPlan(scenario *spec.Scenario) (*Plan, error) {
	return (&Plan{linted: all.Lint.Warnings(scenario), expressions: &sync.Map{}}).With(scenario)
}

// With is NewPlan for a scenario that has the same manifests and other steps. It compiles no expression twice.
func (p *Plan) With(scenario *spec.Scenario) (*Plan, error) {
	p = &Plan{Scenario: scenario, linted: p.linted, expressions: p.expressions}
	var endless []string
	for _, step := range scenario.Steps {
		if load, ok := step.Action.(*spec.Load); ok {
			p.loads = append(p.loads, load.Name)
		}
	}
	for _, step := range scenario.Steps {
		if name := neverEnds(step.Action); name != "" {
			endless = append(endless, name)
		}
		if stop, ok := step.Action.(*spec.Stop); ok {
			endless = slices.DeleteFunc(endless, func(name string) bool { return name == stop.Name })
		}
		if await, ok := step.Action.(*spec.Await); ok && slices.Contains(endless, await.Name) {
			return nil, step.Errorf("%s never ends by itself", await.Name).WithMend("give it a duration or a count, or use stop")
		}
		if err := p.check(step); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// neverEnds returns the name of an activity that only `stop` can end.
func neverEnds(action spec.Action) string {
	endless := false
	switch a := action.(type) {
	case *spec.Arrivals:
		endless = a.Count == 0 && a.Duration == 0 && a.Rows == nil
	case *spec.Faults:
		endless = a.Count == 0 && a.Duration == 0
	case *spec.Actors:
		endless = a.Duration.IsZero()
	case *spec.PlacementGroup:
		endless = a.Duration.IsZero()
	}
	if activity, ok := action.(spec.Activity); ok && endless {
		return activity.ActivityName()
	}
	return ""
}

// check compiles a step's expressions. Where they hold variables, one kind of value for which they compile is enough.
func (p *Plan) check(step *spec.Step) error {
	var first error
	for action := range step.Foresee(nil) {
		err := p.checkAction(action)
		if err == nil {
			return nil
		}
		if first == nil {
			first = err
		}
	}
	return first
}

func (p *Plan) checkAction(action spec.Action) error {
	var condition spec.Expression
	switch a := action.(type) {
	case *spec.Expect:
		condition = a.That
	case *spec.Require:
		condition = a.That
	case *spec.Let:
		for _, binding := range a.Bindings {
			if _, err := p.expression(binding.Value); err != nil {
				return err
			}
		}
		return nil
	default:
		return nil
	}
	compiled, err := p.expression(condition)
	if err != nil {
		return err
	}
	p.conditions = append(p.conditions, compiled)
	return compiled.CheckCondition()
}

// Conditions lists what the steps expect and require. Variables hold stand-in values.
func (p *Plan) Conditions() []*expect.Expression { return p.conditions }

// Compile checks an expression that is not one of the scenario's own.
func (p *Plan) Compile(written spec.Expression) (*expect.Expression, error) {
	return p.expression(written)
}

func (p *Plan) expression(written spec.Expression) (*expect.Expression, error) {
	if known, ok := p.expressions.Load(written); ok {
		return known.(*expect.Expression), nil
	}
	compiled, err := expect.Compile(written, p.loads)
	if err == nil {
		p.expressions.Store(written, compiled)
	}
	return compiled, err
}

// Warnings are what reading and lint have to say of the scenario.
func (p *Plan) Warnings() []metrics.Finding { return slices.Concat(p.Findings, p.linted) }
