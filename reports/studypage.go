package reports

import (
	"fmt"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

func studyPage(s *metrics.Study) *page.Page {
	p := &page.Page{Title: s.Scenario, Subtitle: provenance(s.Run), Verdict: plainVerdict(s.Verdict)}
	if best := s.Best; best != nil {
		p.Verdict.Headline = choiceOf(*best)
		p.Verdict.Lines = []string{
			diagnose.Capitalised(s.Verdict.Reason) + ".", "On fresh seeds, " + rateOf(best.Trials, "trial") + ". " + intervalOf(best.Trials),
		}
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
	shortenVerdict(&p.Verdict, s)
	if len(s.Limits) > 0 {
		var limits page.List
		for _, limit := range s.Limits {
			limits = append(limits, shorten(s, limit.Message))
		}
		p.Add(page.Heading("What binds"), limits)
	}
	if len(s.Candidates) > 0 {
		addTradeOffs(p, s)
	}
	addQuotas(p, s)
	if len(s.Candidates) > 0 {
		p.Add(page.Heading("Candidates"), candidateTable(s, quantitiesOf(s)))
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

// quantity is a column of the table of candidates.
type quantity struct {
	name string
	unit metrics.Unit
	// of returns nil for a candidate that has no such figure.
	of func(metrics.Candidate) *float64
}

var (
	failureRate    = quantity{"Failure rate", metrics.Fraction, func(c metrics.Candidate) *float64 { return &c.Trials.Rate }}
	runCost        = quantity{"Cost", metrics.Money, func(c metrics.Candidate) *float64 { return c.Cost }}
	pricePerHour   = quantity{"Price an hour", metrics.Money, func(c metrics.Candidate) *float64 { return c.PricePerHour }}
	longestWaitP95 = quantity{"Wait p95", metrics.Seconds, func(c metrics.Candidate) *float64 { return c.WaitP95 }}
)

func objectiveOf(s *metrics.Study) quantity {
	return quantity{s.Minimize, "number", func(c metrics.Candidate) *float64 { return c.Objective }}
}

// quantitiesOf lists those beside the failure rate that some candidate has.
func quantitiesOf(s *metrics.Study) []quantity {
	all := []quantity{runCost, objectiveOf(s)}
	for _, c := range s.Candidates {
		for _, figure := range c.Figures {
			if !slices.ContainsFunc(all, func(q quantity) bool { return q.name == figure.Name }) {
				all = append(all, namedQuantity(figure), tailQuantity(figure))
			}
		}
	}
	all = append(all, pricePerHour, longestWaitP95)
	if slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Preemptions != nil && *c.Preemptions > 0 }) {
		all = append(all, quantity{"Preemptions", "", func(c metrics.Candidate) *float64 { return c.Preemptions }})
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
		// A load without tokens has 0 for these.
		ofTokens := func(pick func(metrics.Load) float64) func(metrics.Candidate) *float64 {
			return func(c metrics.Candidate) *float64 {
				if value := pick(c.Loads[name]); value > 0 {
					return &value
				}
				return nil
			}
		}
		for _, own := range []struct {
			field string
			quantity
		}{
			{"rps", quantity{"Throughput: " + name, metrics.PerSecond, figure(func(l metrics.Load) float64 { return l.RPS })}},
			{"p50", quantity{"Latency p50: " + name, metrics.Milliseconds, figure(func(l metrics.Load) float64 { return l.P50Ms })}},
			{"p99", quantity{"Latency p99: " + name, metrics.Milliseconds, figure(func(l metrics.Load) float64 { return l.P99Ms })}},
			{"ttftP99", quantity{"TTFT p99: " + name, metrics.Milliseconds, ofTokens(func(l metrics.Load) float64 { return l.TTFTP99Ms })}},
			{"tpotP50", quantity{"TPOT p50: " + name, metrics.Milliseconds, ofTokens(func(l metrics.Load) float64 { return l.TPOTP50Ms })}},
		} {
			// An expectation may have named it already.
			if !slices.ContainsFunc(all, func(q quantity) bool { return q.name == "loads['"+name+"'].total."+own.field }) {
				all = append(all, own.quantity)
			}
		}
	}
	return present(s, all)
}

func present(s *metrics.Study, all []quantity) []quantity {
	return slices.DeleteFunc(all, func(q quantity) bool {
		return !slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return q.of(c) != nil })
	})
}

func namedQuantity(figure metrics.NamedFigure) quantity {
	return partOf(figure, "", func(f *metrics.NamedFigure) *float64 { return &f.Median })
}

// tailQuantity has a value only where the median hides that some trials went far otherwise.
func tailQuantity(figure metrics.NamedFigure) quantity {
	return partOf(figure, tailSuffix, func(f *metrics.NamedFigure) *float64 {
		if f.P95 > 10*f.Median {
			return &f.P95
		}
		return nil
	})
}

const tailSuffix = ", p95"

func partOf(figure metrics.NamedFigure, suffix string, pick func(*metrics.NamedFigure) *float64) quantity {
	return quantity{figure.Name + suffix, figure.Unit, func(c metrics.Candidate) *float64 {
		if own := c.Figure(figure.Name); own != nil {
			return pick(own)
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
			{c.Current, "current"},
			{c.Frontier, "frontier"},
			{c.Unconfirmed != nil, "but not on fresh seeds"},
		} {
			if mark.applies {
				verdict += ", " + mark.text
			}
		}
		t := c.Trials
		row := []string{shortChoice(s, c), verdict, fmt.Sprintf("%d/%d", t.Failed, t.Total), metrics.Percent(t.Rate), between(t.Interval)}
		for _, q := range quantities {
			cell := ""
			if value := q.of(c); value != nil {
				cell = inUnit(*value, q.unit)
			}
			row = append(row, cell)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
