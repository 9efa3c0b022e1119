package reports

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

func studyPage(s *metrics.Study) *page.Page {
	p := &page.Page{Title: s.Scenario, Subtitle: provenance(s.Run), Verdict: plainVerdict(s.Verdict)}
	if best := s.Best; best != nil {
		p.Verdict.Headline = choiceOf(*best)
		p.Verdict.Lines = []string{capitalised(s.Verdict.Reason) + ".", "On fresh seeds, " + rateOf(best.Trials, "trial") + ". " + intervalOf(best.Trials)}
		p.Verdict.Lines = append(p.Verdict.Lines, freshFigures(s)...)
		p.Verdict.Gauge = chart.Gauge(best.Trials.Rate, best.Trials.Interval, s.MaxFlakeRate, metrics.Percent)
	}
	p.Verdict.Lines = append(p.Verdict.Lines, currentValues(s)...)
	if other := s.WithScaledQuota; other != nil {
		line := "With other quotas, " + choiceOf(*other) + " holds"
		if other.Cost != nil {
			line += " at a cost of " + inUnit(*other.Cost, metrics.Money)
		}
		p.Verdict.Lines = append(p.Verdict.Lines, line+".")
	}
	if len(s.Limits) > 0 {
		var limits page.List
		for _, limit := range s.Limits {
			limits = append(limits, limit.Message)
		}
		p.Add(page.Heading("What binds"), limits)
	}
	addQuotas(p, s)
	if len(s.Candidates) > 0 {
		quantities := quantitiesOf(s)
		p.Add(append(page.Illustration{page.Heading("Curves")}, curves(s, quantities)...))
		p.Add(page.Heading("Candidates"), candidateTable(s, quantities))
		addCandidateNotes(p, s)
	}
	addRemarks(p, nil, s.Findings, s.Run)
	return p
}

func choiceOf(c metrics.Candidate) string {
	return joinPresent(" ", assignments(c.Params), assignments(c.NodePools))
}

func isBest(s *metrics.Study, c metrics.Candidate) bool {
	return s.Best != nil && maps.Equal(s.Best.Params, c.Params) && maps.Equal(s.Best.NodePools, c.NodePools)
}

// quantity is a column of the table of candidates, and a curve.
type quantity struct {
	name string
	unit metrics.Unit
	// of returns nil for a candidate that has no such figure.
	of func(metrics.Candidate) *float64
}

var (
	failureRate  = quantity{"Failure rate", metrics.Fraction, func(c metrics.Candidate) *float64 { return &c.Trials.Rate }}
	runCost      = quantity{"Cost", metrics.Money, func(c metrics.Candidate) *float64 { return c.Cost }}
	pricePerHour = quantity{"Price an hour", metrics.Money, func(c metrics.Candidate) *float64 { return c.PricePerHour }}
)

// quantitiesOf lists those beside the failure rate that some candidate has.
func quantitiesOf(s *metrics.Study) []quantity {
	all := []quantity{
		runCost, pricePerHour,
		{"Wait p95", metrics.Seconds, func(c metrics.Candidate) *float64 { return c.WaitP95 }},
		{s.Minimize, "number", func(c metrics.Candidate) *float64 { return c.Objective }},
	}
	if slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Preemptions != nil && *c.Preemptions > 0 }) {
		all = append(all, quantity{"Preemptions", "", func(c metrics.Candidate) *float64 { return c.Preemptions }})
	}
	for _, c := range s.Candidates {
		for _, figure := range c.Figures {
			if !slices.ContainsFunc(all, func(q quantity) bool { return q.name == figure.Name }) {
				all = append(all, namedQuantity(figure), tailQuantity(figure))
			}
		}
	}
	loads := map[string]metrics.Load{}
	for _, c := range s.Candidates {
		maps.Copy(loads, c.Loads)
	}
	for _, name := range slices.Sorted(maps.Keys(loads)) {
		figure := func(pick func(metrics.Load) float64) func(metrics.Candidate) *float64 {
			return func(c metrics.Candidate) *float64 {
				if load, ran := c.Loads[name]; ran {
					return new(pick(load))
				}
				return nil
			}
		}
		all = append(all,
			quantity{"Throughput: " + name, metrics.PerSecond, figure(func(l metrics.Load) float64 { return l.RPS })},
			quantity{"Latency p50: " + name, metrics.Milliseconds, figure(func(l metrics.Load) float64 { return l.P50Ms })},
			quantity{"Latency p99: " + name, metrics.Milliseconds, figure(func(l metrics.Load) float64 { return l.P99Ms })})
	}
	return slices.DeleteFunc(all, func(q quantity) bool {
		return !slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return q.of(c) != nil })
	})
}

func namedQuantity(figure metrics.NamedFigure) quantity {
	return quantity{figure.Name, figure.Unit, func(c metrics.Candidate) *float64 {
		if i := slices.IndexFunc(c.Figures, func(f metrics.NamedFigure) bool { return f.Name == figure.Name }); i >= 0 {
			return &c.Figures[i].Median
		}
		return nil
	}}
}

// tailQuantity has a value only where the median hides that some trials went far otherwise.
func tailQuantity(figure metrics.NamedFigure) quantity {
	return quantity{figure.Name + ", p95", figure.Unit, func(c metrics.Candidate) *float64 {
		if i := slices.IndexFunc(c.Figures, func(f metrics.NamedFigure) bool { return f.Name == figure.Name && f.P95 > 10*f.Median }); i >= 0 {
			return &c.Figures[i].P95
		}
		return nil
	}}
}

func candidateTable(s *metrics.Study, quantities []quantity) page.Table {
	table := page.Table{Header: []string{"Candidate", "Verdict", "Failed", "Rate", "95% interval"}, Words: 2}
	for _, q := range quantities {
		table.Header = append(table.Header, q.name)
	}
	for _, c := range s.Candidates {
		verdict := string(c.Verdict.Status)
		for _, mark := range []struct {
			applies bool
			text    string
		}{
			{isBest(s, c), "chosen"},
			{c.Tied && !isBest(s, c), "tied"},
			{c.Frontier, "frontier"},
			{c.Current, "current"},
			{c.Unconfirmed != nil, "but not on fresh seeds"},
		} {
			if mark.applies {
				verdict += ", " + mark.text
			}
		}
		row := []string{choiceOf(c), verdict, fmt.Sprintf("%d/%d", c.Trials.Failed, c.Trials.Total), metrics.Percent(c.Trials.Rate), between(c.Trials.Interval)}
		for _, q := range quantities {
			if row = append(row, ""); q.of(c) != nil {
				row[len(row)-1] = inUnit(*q.of(c), q.unit)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// candidateAxis places the candidates by cost, for a plan that has prices, or else in their order.
func candidateAxis(s *metrics.Study) (axis chart.Axis, places []float64, name string) {
	unpriced := func(c metrics.Candidate) bool { return c.Cost == nil }
	if s.Kind == metrics.KindPlan && !slices.ContainsFunc(s.Candidates, unpriced) {
		for _, c := range s.Candidates {
			places = append(places, *c.Cost)
		}
		return chart.Amounts(slices.Max(places), false, formatter(metrics.Money)), places, "cost"
	}
	var names []string
	for i, c := range s.Candidates {
		var values []string
		for _, varied := range s.Varied {
			values = append(values, cmp.Or(c.Params[varied], strconv.Itoa(c.NodePools[varied])))
		}
		names, places = append(names, strings.Join(values, ", ")), append(places, float64(i))
	}
	return chart.Categories(names), places, some(s.Varied, 4)
}

func curves(s *metrics.Study, quantities []quantity) []page.Block {
	x, places, against := candidateAxis(s)
	var blocks []page.Block
	for _, q := range append([]quantity{failureRate}, quantities...) {
		if q.name != pricePerHour.name && !strings.EqualFold(q.name, against) {
			blocks = append(blocks, page.Pictures{Title: q.name + ", by " + against, Charts: []*chart.Chart{curve(s, q, x, places)}})
		}
	}
	return blocks
}

func curve(s *metrics.Study, q quantity, x chart.Axis, places []float64) *chart.Chart {
	var (
		points, joined []chart.Point
		high           float64
	)
	for i, c := range s.Candidates {
		value := q.of(c)
		if value == nil {
			continue
		}
		point := chart.Point{X: places[i], Y: *value, Class: string(plainVerdict(c.Verdict).Tone), Kind: string(c.Verdict.Status), Tip: choiceOf(c) + ": " + inUnit(*value, q.unit)}
		if q.name == failureRate.name {
			point.Low, point.High = c.Trials.Interval[0], c.Trials.Interval[1]
		}
		if isBest(s, c) {
			point.Class, point.Kind = "best", "chosen"
		}
		points, high = append(points, point), max(high, point.Y, point.High)
		if c.Frontier || s.Kind == metrics.KindTuning && len(s.Varied) == 1 {
			joined = append(joined, point)
		}
	}
	format := formatter(q.unit)
	limited := q.name == failureRate.name && s.MaxFlakeRate != nil
	if limited {
		high = max(high, *s.MaxFlakeRate)
	}
	plot := chart.NewPlot(pageWidth, x, axisFor(high, q.unit))
	if limited {
		plot.Threshold(*s.MaxFlakeRate, "limit "+format(*s.MaxFlakeRate))
	}
	plot.Join(joined)
	plot.Points(points)
	return plot.Chart
}
