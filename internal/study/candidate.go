package study

import (
	"cmp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// scopeNamed holds the figures that are measured because an expectation names them.
const scopeNamed metrics.Scope = "named"

// named is what a scenario's expectations are about, beyond the figures that every trial has.
type named struct {
	totals []*expect.Expression
	// everyWait means that the longest wait of any job is among them.
	everyWait bool
}

func namedFigures(plan *trial.Plan) (*named, error) {
	n := &named{}
	var texts []string
	for _, condition := range plan.Conditions() {
		texts = append(texts, condition.Totals()...)
		n.everyWait = n.everyWait || condition.ReadsEveryWait()
	}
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

func (n *named) measure(state *view.State, result *metrics.Trial) {
	if result.Outcome == metrics.Skipped {
		return
	}
	add := func(name string, unit metrics.Unit, value float64) {
		metric := metrics.Metric{Scope: scopeNamed, Name: name, Unit: unit}
		result.Measurements = append(result.Measurements, metrics.Measurement{Metric: metric, Value: value})
	}
	longest := metrics.Metric{Scope: metrics.ScopeTrial, Name: metrics.WaitMax, Unit: metrics.Seconds}
	if i := slices.IndexFunc(result.Measurements, func(m metrics.Measurement) bool { return m.Metric == longest }); n.everyWait && i >= 0 {
		add("Longest wait", metrics.Seconds, result.Measurements[i].Value)
	}
	for _, total := range n.totals {
		value, _, _ := total.Value(state) // A field of an object that is missing has no figure.
		amount, unit, ok := amountOf(value)
		if strings.HasSuffix(total.Text, ".errorShare") {
			unit = metrics.Fraction
		}
		if ok {
			add(total.Text, unit, amount)
		}
	}
}

func newCandidate(result *metrics.Result) metrics.Candidate {
	c := metrics.Candidate{Verdict: result.Verdict, Trials: result.Trials, Cause: topCause(result, metrics.Failed), Loads: result.Loads}
	if len(result.Outcomes) > 0 {
		c.Seed = result.Outcomes[0].Seed
	}
	c.WaitP95 = cmp.Or(highestMedian(result, metrics.ScopeQueue, metrics.WaitP95), highestMedian(result, metrics.ScopeTrial, metrics.WaitP95))
	c.Preemptions = highestMedian(result, metrics.ScopeTrial, metrics.Preemptions)
	for _, figure := range result.Figures {
		switch {
		case figure.Metric == metrics.Bill:
			c.Cost = &figure.Mean
		case figure.Scope == scopeNamed:
			c.Figures = append(c.Figures, metrics.NamedFigure{Name: figure.Name, Unit: figure.Unit, Median: figure.Median, P95: figure.P95})
		case figure.Scope == metrics.ScopeStep:
			c.Figures = append(c.Figures, metrics.NamedFigure{Name: "Time: " + figure.Subject, Unit: figure.Unit, Median: figure.Median, P95: figure.P95})
		}
	}
	return c
}

func topCause(result *metrics.Result, outcome metrics.Outcome) string {
	for _, cause := range result.Causes {
		if cause.Outcome == outcome {
			return cause.Cause
		}
	}
	return ""
}

// highestMedian is over the subjects of a metric, and nil if nothing measured it.
func highestMedian(result *metrics.Result, scope metrics.Scope, name string) *float64 {
	var highest *float64
	for _, figure := range result.Figures {
		if figure.Scope == scope && figure.Name == name && (highest == nil || figure.Median > *highest) {
			highest = &figure.Median
		}
	}
	return highest
}
