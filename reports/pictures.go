package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

const pageWidth, phoneWidth = 1120, 340

// picturesOf draws a chart for each caption, or one without any. It draws them again for a phone, where text could not shrink so far.
func picturesOf(title string, captions []string, draw func(i int, width float64) *chart.Chart) page.Pictures {
	pictures, count := page.Pictures{Title: title, Captions: captions}, max(1, len(captions))
	for i := range count {
		pictures.Charts = append(pictures.Charts, draw(i, pageWidth/float64(count)))
		pictures.Narrow = append(pictures.Narrow, draw(i, phoneWidth))
	}
	return pictures
}

var ended = map[metrics.Outcome]string{
	metrics.Failed: "failed", metrics.Passed: "passed", metrics.Broken: "broke", metrics.Skipped: "was skipped",
}

// sideBySide draws a failing trial beside a passing one, on the same scales.
type sideBySide struct {
	trials   []metrics.Detail
	captions []string
	time     chart.Axis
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
			s.captions = append(s.captions,
				fmt.Sprintf("%s after %s, seed %d", diagnose.Capitalised(string(outcome)), chart.Clock(d.Elapsed), d.Seed))
		}
	}
	if len(s.trials) == 0 {
		p.Add(page.Illustration{page.Paragraph("There are no pictures of trials, since the result was saved without --details.")})
		return
	}
	s.time = chart.Times(longest)
	heading := page.Heading("One trial: " + strings.ToLower(s.captions[0]))
	if len(s.trials) > 1 {
		heading = page.Heading(fmt.Sprintf("A trial that %s, beside one that %s", ended[s.trials[0].Outcome], ended[s.trials[1].Outcome]))
	}
	// What expectations are about comes first, then what happened, and then the background.
	var bounded, happened, background, folded []page.Block
	for _, panel := range s.panels() {
		if slices.ContainsFunc(s.seriesOf(panel), func(series metrics.Series) bool { return len(series.Thresholds) > 0 }) {
			bounded = append(bounded, s.plots(panel))
		} else {
			background = append(background, s.plots(panel))
		}
	}
	for i, trial := range s.trials {
		happened = append(happened, ownEvents(s.captions[i], trial)...)
		folded = slices.Concat(folded, markedFaults(s.captions[i], trial), allEvents(s.captions[i], trial))
	}
	if slices.ContainsFunc(s.trials, func(d metrics.Detail) bool { return len(d.Spans) > 0 }) {
		if s.trials[0].DroppedSpans == 0 {
			happened = append(happened, s.timelines())
		} else {
			// It shows only the end of a long trial.
			background = append(background, s.timelines())
		}
	}
	p.Add(page.Illustration(slices.Concat([]page.Block{heading}, bounded, happened, background, folded)))
}

// panel is the series that share a picture.
type panel struct {
	scope   metrics.Scope
	subject string
	unit    metrics.Unit
	// tokens is the title of a load's panel about tokens, whose scale is far from that of its requests.
	tokens string
}

var tokenPanels = map[string]string{"ttft": "Time to first token", "tpot": "Time per output token", "tokens": "Output tokens"}

func panelOf(s metrics.Series) panel {
	p := panel{scope: s.Scope, subject: s.Subject, unit: s.Unit}
	for prefix, title := range tokenPanels {
		if s.Scope == metrics.ScopeLoad && strings.Contains("."+s.Name, "."+prefix) {
			p.tokens = title
		}
	}
	return p
}

type panelKind struct {
	scope metrics.Scope
	unit  metrics.Unit
	title string
}

// panelKinds are in the order of the page. Others follow them.
var panelKinds = []panelKind{
	{metrics.ScopeLoad, metrics.PerSecond, "Throughput"},
	{metrics.ScopeLoad, metrics.Milliseconds, "Latency"},
	{metrics.ScopeLoad, metrics.Fraction, "Failed requests"},
	{metrics.ScopeLoad, metrics.Seconds, "Outage"},
	{metrics.ScopeService, "", "Replicas"},
	{metrics.ScopeService, metrics.Fraction, "Traffic to the new cluster"},
	{metrics.ScopeQueue, metrics.Seconds, "Waits in the queue"},
	{metrics.ScopeTrial, metrics.Seconds, "Waits"},
	{metrics.ScopeResource, "", "Use"},
	{metrics.ScopeTrial, metrics.Money, "Cost so far"},
	{metrics.ScopePool, metrics.Money, "Cost an hour"},
	{metrics.ScopeQueue, "", "Workloads in the queue"},
	{metrics.ScopeQueue, metrics.Fraction, "Nominal quota in use"},
	{metrics.ScopeCluster, "", "Workers against demand"},
	{metrics.ScopeTrial, "", "Pods"},
	{metrics.ScopePool, "", "Nodes"},
}

func (p panel) kind() (order int, title string) {
	if i := slices.IndexFunc(panelKinds, func(k panelKind) bool { return k.scope == p.scope && k.unit == p.unit }); i >= 0 {
		return i, cmp.Or(p.tokens, panelKinds[i].title)
	}
	return len(panelKinds), diagnose.Capitalised(string(p.scope))
}

var lineNames = map[string]string{
	"readyWorkers": "ready workers", "desiredWorkers": "desired workers", "waitingWork": "tasks and actors waiting",
	"workerPods": "worker pods", "peakWorkers": "peak of ready workers",
	"replicas": "running", "targetReplicas": "target", "newTrafficPercent": "share", "errorShare": "share", "rps": "successes a second",
	"waitP95": "p95 so far", "waitMax": "longest so far", "oldestJob": "oldest job not begun", "oldestPod": "oldest pod without a node",
	"requested": "requested by pods", "allocatable": "what the nodes have", "costPerHour": "all nodes",
	"ttftP50": "p50", "ttftP99": "p99", "tpotP50": "p50", "tpotP99": "p99", "tokensPerSecond": "of the requests that ended",
}

func lineName(name string) string {
	if field, isTotal := strings.CutPrefix(name, "total."); isTotal {
		if strings.HasPrefix(field, "ttft") || strings.HasPrefix(field, "tpot") {
			field = strings.ToLower(field[len("ttft"):])
		}
		return field + " of the load so far"
	}
	return cmp.Or(lineNames[name], name)
}

// panels leaves out those in which nothing happens.
func (s *sideBySide) panels() []panel {
	var panels []panel
	for _, trial := range s.trials {
		for _, series := range trial.Series {
			if lively(series) && series.Name != "allocatable" && !slices.Contains(panels, panelOf(series)) {
				panels = append(panels, panelOf(series))
			}
		}
	}
	slices.SortStableFunc(panels, func(a, b panel) int {
		before, _ := a.kind()
		after, _ := b.kind()
		return before - after
	})
	return panels
}

func lively(s metrics.Series) bool {
	switch {
	case len(s.Thresholds) > 0:
		return true
	case len(s.Values) == 0, s.Scope == metrics.ScopePool && len(s.Values) == 1:
		// Nodes that never change are not worth a picture.
		return false
	case s.Unit == metrics.Seconds:
		// Nor is the moment that everything waits.
		return slices.Max(s.Values) >= 1
	}
	return slices.Max(s.Values) > 0
}

// seriesOf lists a panel's lively series in all trials.
func (s *sideBySide) seriesOf(p panel) (all []metrics.Series) {
	for _, trial := range s.trials {
		for _, series := range trial.Series {
			if panelOf(series) == p && lively(series) {
				all = append(all, series)
			}
		}
	}
	return all
}

func (s *sideBySide) plots(p panel) page.Pictures {
	const height = 176
	var (
		names []string
		high  float64
	)
	for _, series := range s.seriesOf(p) {
		if !slices.Contains(names, series.Name) {
			names = append(names, series.Name)
		}
		high = max(high, slices.Max(slices.Concat(series.Values, series.Thresholds)))
	}
	_, title := p.kind()
	return picturesOf(joinPresent(": ", title, p.subject), s.captions, func(i int, width float64) *chart.Chart {
		trial, plot := s.trials[i], chart.NewPlot(width, height, s.time, axisFor(high, p.unit))
		markUpgrades(plot, trial.Spans)
		s.drawBounds(plot, p)
		for _, name := range names {
			drawLine(plot, trial, p, name)
		}
		plot.Moments(momentsOf(trial))
		return plot.Chart
	})
}

func drawLine(plot *chart.Plot, trial metrics.Detail, p panel, name string) {
	var line metrics.Series
	if i := slices.IndexFunc(trial.Series, func(s metrics.Series) bool { return panelOf(s) == p && s.Name == name }); i >= 0 {
		line = trial.Series[i]
	}
	// A load that is stopped as the trial ends has not collapsed.
	if last := len(line.At) - 1; p.scope == metrics.ScopeLoad && last > 0 && line.Values[last] == 0 && line.At[last] > trial.Elapsed-0.001 {
		line.At = line.At[:last]
	}
	if line.Metric == metrics.Bill {
		plot.Slopes(lineName(name), line.At, line.Values)
	} else {
		plot.Steps(lineName(name), line.At, line.Values, trial.Elapsed)
	}
}

// drawBounds has those of both trials, since the one that failed may not have got to all.
func (s *sideBySide) drawBounds(plot *chart.Plot, p panel) {
	var levels []float64
	names := map[float64][]string{}
	for _, series := range s.seriesOf(p) {
		for _, level := range series.Thresholds {
			if names[level] == nil {
				levels = append(levels, level)
			}
			if name := lineName(series.Name); !slices.Contains(names[level], name) {
				names[level] = append(names[level], name)
			}
		}
	}
	for _, level := range levels {
		plot.Threshold(level, "bound on "+some(names[level], 2)+": "+inUnit(level, p.unit))
	}
}

func markUpgrades(plot *chart.Plot, spans []metrics.Span) {
	for _, span := range spans {
		if span.State == metrics.StateUpgrading || span.State == metrics.StateRollingBack {
			bar := barOf(span)
			plot.Band(bar.From, bar.To, bar.Class, bar.State, bar.Tip)
		}
	}
}

func momentsOf(trial metrics.Detail) (moments []chart.Moment) {
	for _, f := range trial.Faults {
		moments = append(moments, chart.Moment{At: f.At, Tip: chart.Clock(f.At) + ": " + f.Fault + " of " + f.Struck})
	}
	return moments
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
