package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

const pageWidth = 1120

var ended = map[metrics.Outcome]string{metrics.Failed: "failed", metrics.Passed: "passed", metrics.Broken: "broke", metrics.Skipped: "was skipped"}

// sideBySide draws a failing trial beside a passing one, on the same scales.
type sideBySide struct {
	trials   []metrics.Detail
	captions []string
	time     chart.Axis
	width    float64
}

func addPictures(p *page.Page, details []metrics.Detail) {
	var (
		s       sideBySide
		longest float64
	)
	for _, outcome := range []metrics.Outcome{metrics.Failed, metrics.Passed, metrics.Broken, metrics.Skipped} {
		if i := slices.IndexFunc(details, func(d metrics.Detail) bool { return d.Outcome == outcome }); i >= 0 && len(s.trials) < 2 {
			d := details[i]
			s.trials, longest = append(s.trials, d), max(longest, d.Elapsed)
			s.captions = append(s.captions, fmt.Sprintf("%s after %s, seed %d", capitalised(string(outcome)), chart.Clock(d.Elapsed), d.Seed))
		}
	}
	if len(s.trials) == 0 {
		p.Add(page.Illustration{page.Paragraph("There are no pictures of trials, since the result was saved without --details.")})
		return
	}
	s.time, s.width = chart.Times(longest), pageWidth/float64(len(s.trials))
	heading := page.Heading("One trial: " + strings.ToLower(s.captions[0]))
	if len(s.trials) > 1 {
		heading = page.Heading(fmt.Sprintf("A trial that %s, beside one that %s", ended[s.trials[0].Outcome], ended[s.trials[1].Outcome]))
	}
	blocks := []page.Block{heading}
	panels := s.panels()
	// What expectations are about comes before the timeline, and the rest after it.
	background := slices.IndexFunc(panels, func(p panel) bool { return p.scope == metrics.ScopeTrial || p.scope == metrics.ScopePool })
	for _, panel := range panels {
		blocks = append(blocks, s.plots(panel))
	}
	if background < 0 {
		background = len(panels)
	}
	if slices.ContainsFunc(s.trials, func(d metrics.Detail) bool { return len(d.Spans) > 0 }) {
		blocks = slices.Insert(blocks, 1+background, page.Block(s.timelines()))
	}
	for i, trial := range s.trials {
		if len(trial.Events) > 0 {
			blocks = append(blocks, eventTable(s.captions[i], trial))
		}
	}
	p.Add(page.Illustration(blocks))
}

// panel is the series that share a picture.
type panel struct {
	scope   metrics.Scope
	subject string
	unit    metrics.Unit
}

func panelOf(s metrics.Series) panel { return panel{s.Scope, s.Subject, s.Unit} }

var (
	scopeOrder  = []metrics.Scope{metrics.ScopeLoad, metrics.ScopeService, metrics.ScopeQueue, metrics.ScopeCluster, metrics.ScopeTrial, metrics.ScopePool}
	panelTitles = map[panel]string{
		{scope: metrics.ScopeLoad, unit: metrics.PerSecond}:    "Throughput",
		{scope: metrics.ScopeLoad, unit: metrics.Milliseconds}: "Latency",
		{scope: metrics.ScopeLoad, unit: metrics.Fraction}:     "Failed requests",
		{scope: metrics.ScopeService}:                          "Replicas",
		{scope: metrics.ScopeService, unit: metrics.Fraction}:  "Traffic to the new cluster",
		{scope: metrics.ScopeCluster}:                          "Workers against demand",
		{scope: metrics.ScopeQueue}:                            "Workloads in the queue",
		{scope: metrics.ScopeQueue, unit: metrics.Fraction}:    "Nominal quota in use",
		{scope: metrics.ScopeTrial}:                            "Pods",
		{scope: metrics.ScopePool}:                             "Nodes",
	}
	lineNames = map[string]string{
		"readyWorkers": "ready workers", "desiredWorkers": "desired workers", "waitingWork": "tasks and actors waiting",
		"replicas": "running", "targetReplicas": "target", "newTrafficPercent": "share", "errorShare": "share", "rps": "successes a second",
	}
)

// panels leaves out those in which nothing happens.
func (s *sideBySide) panels() []panel {
	var panels []panel
	for _, trial := range s.trials {
		for _, series := range trial.Series {
			if lively(series) && !slices.Contains(panels, panelOf(series)) {
				panels = append(panels, panelOf(series))
			}
		}
	}
	slices.SortStableFunc(panels, func(a, b panel) int { return slices.Index(scopeOrder, a.scope) - slices.Index(scopeOrder, b.scope) })
	return panels
}

func lively(s metrics.Series) bool {
	// A steady number of nodes is not worth a picture.
	return len(s.Thresholds) > 0 || len(s.Values) > 0 && slices.Max(s.Values) > 0 && (s.Scope != metrics.ScopePool || len(s.Values) > 1)
}

func (s *sideBySide) plots(p panel) page.Pictures {
	var (
		names      []string
		thresholds []float64
		high       float64
	)
	for _, trial := range s.trials {
		for _, series := range trial.Series {
			if panelOf(series) == p && lively(series) {
				if !slices.Contains(names, series.Name) {
					names = append(names, series.Name)
				}
				thresholds = append(thresholds, series.Thresholds...)
				high = max(high, slices.Max(slices.Concat(series.Values, series.Thresholds)))
			}
		}
	}
	slices.Sort(thresholds)
	thresholds = slices.Compact(thresholds)
	format := formatter(p.unit)
	title := cmp.Or(panelTitles[panel{scope: p.scope, unit: p.unit}], capitalised(string(p.scope)))
	pictures := page.Pictures{Title: joinPresent(": ", title, p.subject), Captions: s.captions}
	for _, trial := range s.trials {
		plot := chart.NewPlot(s.width, s.time, axisFor(high, p.unit))
		markUpgrades(plot, trial.Spans)
		for _, threshold := range thresholds {
			plot.Threshold(threshold, format(threshold))
		}
		for _, name := range names {
			var line metrics.Series
			if i := slices.IndexFunc(trial.Series, func(s metrics.Series) bool { return panelOf(s) == p && s.Name == name }); i >= 0 {
				line = trial.Series[i]
			}
			// A load that is stopped as the trial ends has not collapsed.
			if last := len(line.At) - 1; p.scope == metrics.ScopeLoad && last > 0 && line.Values[last] == 0 && line.At[last] > trial.Elapsed-0.001 {
				line.At = line.At[:last]
			}
			plot.Steps(cmp.Or(lineNames[name], name), line.At, line.Values, trial.Elapsed)
		}
		pictures.Charts = append(pictures.Charts, plot.Chart)
	}
	return pictures
}

func markUpgrades(plot *chart.Plot, spans []metrics.Span) {
	for _, span := range spans {
		if span.State == metrics.StateUpgrading || span.State == metrics.StateRollingBack {
			bar := barOf(span)
			plot.Band(bar.From, bar.To, bar.Class, bar.State, bar.Tip)
		}
	}
}

func eventTable(caption string, d metrics.Detail) page.Table {
	const mostEvents = 500
	table := page.Table{Header: []string{"At", "Object", "Reason", "Message"}, Words: 4, Folded: caption + ": " + counted(len(d.Events)+d.DroppedEvents, "event")}
	if len(d.Events) > mostEvents || d.DroppedEvents > 0 {
		table.Folded += fmt.Sprintf(", of which %d are listed", min(len(d.Events), mostEvents))
	}
	for _, e := range d.Events[max(0, len(d.Events)-mostEvents):] {
		table.Rows = append(table.Rows, []string{chart.Clock(e.At), e.Object, e.Reason, e.Message})
	}
	return table
}

func axisFor(high float64, unit metrics.Unit) chart.Axis {
	if unit == metrics.Seconds {
		return chart.Times(1.1 * high)
	}
	if unit == metrics.Fraction && high <= 1 {
		// An axis that ends at 100% at the most.
		high = min(high, 0.9)
	}
	return chart.Amounts(high, unit == "", formatter(unit))
}
