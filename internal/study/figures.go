package study

import (
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// scopeNamed holds the figures that are measured because an expectation names them. The others hold their bounds under the same
// names: those are measured too, since a `let` may give each trial its own.
const (
	scopeNamed   metrics.Scope = "named"
	scopeAtMost  metrics.Scope = "atMost"
	scopeAtLeast metrics.Scope = "atLeast"
)

const longestWait = "Longest wait"

// cutShort is measured by the trials that failed with time still to play.
var cutShort = metrics.Metric{Scope: metrics.ScopeTrial, Name: "cutShort"}

func add(result *metrics.Trial, scope metrics.Scope, name string, unit metrics.Unit, value float64) {
	metric := metrics.Metric{Scope: scope, Name: name, Unit: unit}
	result.Measurements = append(result.Measurements, metrics.Measurement{Metric: metric, Value: value})
}

func valueIn(measured []metrics.Measurement, metric metrics.Metric) (value float64, found bool) {
	if i := slices.IndexFunc(measured, func(m metrics.Measurement) bool { return m.Metric == metric }); i >= 0 {
		return measured[i].Value, true
	}
	return 0, false
}

// plotted lists the bounds of a condition that tell candidates apart.
func plotted(condition *expect.Expression) []expect.Bound {
	return slices.DeleteFunc(slices.Clone(condition.Bounds()), func(b expect.Bound) bool {
		return !b.Required || !b.SumsUp() || b.Side == expect.Exactly
	})
}

func nameOf(b expect.Bound) string {
	if b.Every && b.Variable == "jobs" && b.Field == "wait" && b.Side == expect.AtMost {
		return longestWait
	}
	return b.Figure()
}

// measureBounded takes the figures that an expectation has just compared with a bound, and the time that it took.
func measureBounded(j trial.Judgement, result *metrics.Trial) {
	earlier := result.Measurements
	for _, b := range plotted(j.Condition) {
		name := nameOf(b)
		if _, taken := valueIn(earlier, metrics.Metric{Scope: scopeNamed, Name: name, Unit: b.Unit}); taken {
			name += " at step " + strconv.Itoa(j.Step+1)
		}
		value, ok := b.Value(j.State)
		if ok && b.Variable != "cost" {
			add(result, scopeNamed, name, b.Unit, value)
		}
		add(result, map[expect.Side]metrics.Scope{expect.AtMost: scopeAtMost, expect.AtLeast: scopeAtLeast}[b.Side], name, b.Unit, b.Limit)
	}
	if j.Name == "" || j.Within == 0 {
		return
	}
	limit := max(0, j.Within-j.For).Seconds()
	took, met := valueIn(earlier, metrics.Metric{Scope: metrics.ScopeStep, Subject: j.Name, Name: "time", Unit: metrics.Seconds})
	if !met {
		// Like a job that still waits, it counts with its time so far.
		took = limit
	}
	add(result, scopeNamed, metrics.TimePrefix+j.Name, metrics.Seconds, took)
	add(result, scopeAtMost, metrics.TimePrefix+j.Name, metrics.Seconds, limit)
}

// named is what else a scenario's expectations are about, beyond the figures that every trial has.
type named struct {
	steps  []*spec.Step
	totals []*expect.Expression
	// everyWait means that the longest wait of any job is among them.
	everyWait bool
}

func namedFigures(plan *trial.Plan) (*named, error) {
	n := &named{steps: plan.Steps}
	var texts, bounded []string
	for _, condition := range plan.Conditions() {
		texts = append(texts, condition.Totals()...)
		n.everyWait = n.everyWait || condition.ReadsEveryWait()
		for _, b := range plotted(condition) {
			bounded = append(bounded, nameOf(b))
		}
	}
	n.everyWait = n.everyWait && !slices.Contains(bounded, longestWait)
	texts = slices.DeleteFunc(texts, func(text string) bool { return slices.Contains(bounded, text) })
	slices.Sort(texts)
	for _, text := range slices.Compact(texts) {
		total, err := plan.Compile(spec.Expression{Text: text})
		if err != nil {
			return nil, err
		}
		n.totals = append(n.totals, total)
	}
	return n, nil
}

// measure is for the end of a trial.
func (n *named) measure(state *view.State, result *metrics.Trial) {
	if result.Outcome == metrics.Skipped {
		result.Measurements = slices.DeleteFunc(result.Measurements, func(m metrics.Measurement) bool { return m.Scope == scopeNamed })
		return
	}
	if result.Outcome == metrics.Failed && n.hasTimeAfter(result.Why.Step) {
		add(result, cutShort.Scope, cutShort.Name, cutShort.Unit, 1)
	}
	longest, waited := valueIn(result.Measurements, metrics.Metric{Scope: metrics.ScopeTrial, Name: metrics.WaitMax, Unit: metrics.Seconds})
	if n.everyWait && waited {
		add(result, scopeNamed, longestWait, metrics.Seconds, longest)
	}
	for _, total := range n.totals {
		value, _, _ := total.Value(state) // A field of an object that is missing has no figure.
		amount, unit, ok := amountOf(value)
		if strings.HasSuffix(total.Text, ".errorShare") {
			unit = metrics.Fraction
		}
		if ok {
			add(result, scopeNamed, total.Text, unit, amount)
		}
	}
}

// hasTimeAfter reports whether a trial that fails at a step would have gone on for longer.
func (n *named) hasTimeAfter(failed string) bool {
	for _, step := range slices.Backward(n.steps) {
		e, expects := step.Action.(*spec.Expect)
		if step.Position.String() == failed {
			return expects && e.For > 0
		}
		if !expects || e.Within+e.For > 0 {
			return true
		}
	}
	return false
}
