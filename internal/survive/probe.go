package survive

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
)

// move is a fault within a sequence.
type move struct {
	*model.Fault
	// after is the pause before it, and lasts, if above 0, takes the place of the pause before its Undo.
	after, lasts time.Duration
}

type sequence []move

// describe names it. Timed is false for a row that stands for many moments.
func (q sequence) describe(timed bool) string {
	var words []string
	for i, m := range q {
		name := m.Name
		if m.Undo != nil {
			name = fmt.Sprintf("%s, and %s %s later", name, m.Undo.Words, diagnose.Duration(m.pauseAfter(len(m.Steps)-1)))
		}
		if i > 0 && timed {
			name = diagnose.Duration(m.after) + " later " + name
		}
		words = append(words, name)
	}
	return strings.Join(words, "; then ")
}

// holds reports whether the faults of another are among its own, in that order.
func (q sequence) holds(part sequence) bool {
	for _, m := range q {
		if len(part) > 0 && part[0].Fault == m.Fault {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func (m move) pauseAfter(step int) time.Duration {
	if m.lasts > 0 && step == len(m.Steps)-1 {
		return m.lasts
	}
	return m.Steps[step].Pause
}

// probe is the setup with a sequence of faults, and all that has to hold after it.
type probe struct {
	sequence
	steps []probeStep
	plan  *trial.Plan
	// first is the index of the first of those in the plan, and recovered is true once all is ready again.
	first     int
	recovered []*expect.Expression
}

type probeStep struct {
	text string
	part part
	// move is the place in the sequence of a strike.
	move int
	// condition is set for a judgement, and workload also for a step that awaits one.
	condition *condition
	workload  string
}

// part is what a step is there for.
type part uint8

const (
	preparation part = iota
	strike
	pause
	window
	judgement
)

func waiting(d time.Duration) string { return "wait: " + exactly(d) }

func exactly(d time.Duration) string {
	if short, _ := time.ParseDuration(diagnose.Duration(d)); short == d {
		return diagnose.Duration(d)
	}
	return d.String()
}

func (p *probe) add(part part, texts ...string) {
	for _, text := range texts {
		p.steps = append(p.steps, probeStep{text: text, part: part})
	}
}

func (s *Search) await(p *probe, workloads []*workload) {
	for _, w := range workloads {
		that := w.ready.Text
		if _, isJob := w.PodOwner.(view.Batch); isJob && len(s.workloads)+len(s.neverReady) > 1 {
			that += " || " + jobIsComplete(w)
		}
		text := expectation(model.Called(w)+" is ready", that, "within: "+diagnose.Duration(s.patience))
		p.steps = append(p.steps, probeStep{text: text, workload: model.Called(w)})
	}
}

// newProbe waits for lead before the first fault. With alert, it fails at the moment that an outage gets too long, which gives
// the cause of that; otherwise it first sees whether all comes back.
func (s *Search) newProbe(q sequence, lead time.Duration, alert bool) (*probe, error) {
	p := &probe{sequence: q}
	s.await(p, s.workloads)
	if latest := s.span - warmUp; s.beside && latest > settle {
		p.add(preparation, fmt.Sprintf("id: when-faults-strike, wait: {uniform: [%s, %s]}", settle, diagnose.Duration(latest)))
	}
	stops := slices.ContainsFunc(q, func(m move) bool { return m.Stops })
	conditions := slices.DeleteFunc(slices.Clone(s.conditions), func(c *condition) bool { return stops && c.sort == shortOutage })
	loads := s.loads
	if stops {
		loads = nil
	}
	p.add(preparation, loadSteps(loads)...)
	wait := func(part part, d time.Duration) {
		switch {
		case d > 0 && alert:
			p.add(part, outageAlert(conditions, d))
		case d > 0:
			p.add(part, waiting(d))
		}
	}
	wait(pause, lead)
	p.addMoves(func(d time.Duration) { wait(pause, d) })
	wait(window, s.Within)
	grown := slices.ContainsFunc(q, func(m move) bool { return m.Grows })
	p.addJudgement(conditions, grown, loads, s.beside)
	err := s.compile(p)
	for _, c := range conditions {
		if c.sort == readyAgain && err == nil {
			var recovered *expect.Expression
			recovered, err = p.plan.Compile(spec.Expression{Text: c.text(grown)})
			p.recovered = append(p.recovered, recovered)
		}
	}
	return p, err
}

func (p *probe) addMoves(wait func(time.Duration)) {
	for i, m := range p.sequence {
		wait(m.after)
		for j, step := range m.Steps {
			p.steps = append(p.steps, probeStep{text: step.Do, part: strike, move: i})
			if j < len(m.Steps)-1 || m.Undo != nil {
				wait(m.pauseAfter(j))
			}
		}
		if m.Undo != nil {
			p.steps = append(p.steps, probeStep{text: m.Undo.Do, part: strike, move: i})
		}
	}
}

// addJudgement stops the loads before anything that takes long.
func (p *probe) addJudgement(conditions []*condition, grown bool, loads []lightLoad, goesOn bool) {
	stopLoads := func() {
		for _, load := range loads {
			p.add(judgement, "stop: "+load.name)
		}
		loads = nil
	}
	for _, c := range conditions {
		within := ""
		if c.sort == completes {
			stopLoads()
			within = "within: " + diagnose.Duration(c.within)
		}
		p.steps = append(p.steps,
			probeStep{text: expectation(c.name, c.text(grown), within), part: judgement, condition: c, workload: c.workload})
	}
	if goesOn {
		stopLoads()
	}
}

func outageAlert(conditions []*condition, lasting time.Duration) string {
	var names, texts []string
	for _, c := range conditions {
		if c.sort == shortOutage {
			names, texts = append(names, c.name), append(texts, c.that)
		}
	}
	if len(names) > 1 {
		names[0] = "every application keeps answering"
	}
	return expectation(names[0], strings.Join(texts, " && "), "for: "+exactly(lasting))
}

func (p *probe) texts(of ...part) (texts []string) {
	for _, step := range p.steps {
		if len(of) == 0 || slices.Contains(of, step.part) {
			texts = append(texts, step.text)
		}
	}
	return texts
}

// place is where a probe's steps go in a setup: after its own, or in a meanwhile before them.
func place(setup *spec.Scenario, beside bool) int {
	if beside {
		return 0
	}
	return len(setup.Steps)
}

func (s *Search) compile(p *probe) (err error) {
	p.first = place(s.plan.Scenario, s.beside)
	p.plan, err = s.inserting(p.first, s.beside, p.texts())
	if s.beside {
		p.first++
	}
	return err
}

func (s *Search) inserting(at int, beside bool, steps []string) (*trial.Plan, error) {
	scenario, err := s.plan.Inserting(at, beside, steps)
	if err != nil {
		return nil, err
	}
	return s.plan.With(scenario)
}

// stepAt returns the probe's own step that has an index in the plan, or nil.
func (p *probe) stepAt(index int) *probeStep {
	if index < p.first || index >= p.first+len(p.steps) {
		return nil
	}
	return &p.steps[index-p.first]
}
