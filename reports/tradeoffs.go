package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

// tradeOff is a plot of one figure against what the candidates cost.
type tradeOff struct {
	name string
	unit metrics.Unit
	// of returns nil for a candidate that has no such figure.
	of func(metrics.Candidate) *metrics.NamedFigure
	// ranges says what the whiskers are.
	ranges string
}

const spreadOfTrials = "A mark is the median of a candidate's trials, and its whiskers run from their 5th to their 95th percentile."

// addTradeOffs plots the figures that have bounds, and then the failure rate, which decides the verdict.
func addTradeOffs(p *page.Page, s *metrics.Study) {
	const mostPlots = 6
	bounded, x := boundedFigures(s), newOutlayAxis(s)
	plots := first(bounded, mostPlots)
	unbounded, queued := !hasBounds(s), queues(s)
	if unbounded && queued {
		plots = append(plots, medianOf(longestWaitP95, true))
	}
	if s.Minimize != "" && s.Minimize != s.StandIn && s.Minimize != metrics.Cost {
		plots = append(plots, medianOf(objectiveOf(s), false))
	}
	// The rate of a single trial says no more than its mark does.
	if len(plots) == 0 || slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Trials.Total > 1 }) {
		plots = append(plots, rateOfFailure(s, unbounded && !queued))
	}
	blocks := page.Illustration{page.Heading("What each candidate buys"), page.Paragraph(x.explanation)}
	if len(bounded) > 0 {
		blocks = append(blocks, page.Paragraph("A cross within a bound has failed in single trials, or on another expectation."))
	}
	if s.Kind == metrics.KindPlan {
		blocks = append(blocks, page.Paragraph("The search drops a candidate that can no longer hold, and leaves one unproven if a cheaper "+
			"one holds. So most have only a few trials, which the table counts, and their whiskers may be too short."))
	}
	for _, t := range plots {
		if slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return t.of(c) != nil }) {
			blocks = append(blocks, t.pictures(s, x))
		}
	}
	if rest := len(bounded) - mostPlots; rest > 0 {
		blocks = append(blocks, page.Paragraph("The table has "+diagnose.Counted(rest, "more figure")+" with a bound."))
	}
	p.Add(blocks)
}

func rateOfFailure(s *metrics.Study, frontier bool) tradeOff {
	of := func(c metrics.Candidate) *metrics.NamedFigure {
		t := c.Trials
		return &metrics.NamedFigure{
			Median: t.Rate, P5: t.Interval[0], P95: t.Interval[1], Trials: t.Total, AtMost: s.MaxFlakeRate, Frontier: frontier && c.Frontier,
		}
	}
	return tradeOff{failureRate.name, failureRate.unit, of, "An upright whisker is the 95% interval of the rate."}
}

func medianOf(q quantity, frontier bool) tradeOff {
	of := func(c metrics.Candidate) *metrics.NamedFigure {
		value := q.of(c)
		if value == nil {
			return nil
		}
		return &metrics.NamedFigure{Median: *value, P5: *value, P95: *value, Trials: c.Trials.Total, Frontier: frontier && c.Frontier}
	}
	return tradeOff{q.name, q.unit, of, "A mark is the median of a candidate's trials."}
}

// boundedFigures leaves out those that are the same for all and within their bounds. Those that most candidates miss come first.
func boundedFigures(s *metrics.Study) []tradeOff {
	var names []string
	missed, varies, firstOf := map[string]int{}, map[string]bool{}, map[string]metrics.NamedFigure{}
	for _, c := range s.Candidates {
		for _, f := range c.Figures {
			if !f.Bounded() {
				continue
			}
			if !slices.Contains(names, f.Name) {
				names, firstOf[f.Name] = append(names, f.Name), f
			}
			varies[f.Name] = varies[f.Name] || f.Median != firstOf[f.Name].Median
			if f.AtMost != nil && f.P95 >= *f.AtMost && f.P95 > 0 || f.AtLeast != nil && f.P5 <= *f.AtLeast {
				missed[f.Name]++
			}
		}
	}
	slices.SortStableFunc(names, func(a, b string) int { return missed[b] - missed[a] })
	var plots []tradeOff
	for _, name := range names {
		t := tradeOff{name, firstOf[name].Unit, func(c metrics.Candidate) *metrics.NamedFigure { return c.Figure(name) }, spreadOfTrials}
		if strings.HasPrefix(name, metrics.TimePrefix) {
			t.ranges += " A trial in which it never became true counts with the time that was allowed."
		}
		if missed[name] > 0 || varies[name] {
			plots = append(plots, t)
		}
	}
	return plots
}

// outlayAxis places the candidates by their cost, by its stand-in, or else in their order.
type outlayAxis struct {
	chart.Axis
	name, explanation string
	// places has one for each candidate. Billed means that they are bills.
	places  []float64
	billed  bool
	budgets []float64
	// labelled means that its place does not say which candidate a point is.
	labelled bool
}

func newOutlayAxis(s *metrics.Study) outlayAxis {
	x := outlayAxis{labelled: true}
	for _, c := range s.Candidates {
		if outlay := s.Outlay(c); outlay != nil {
			x.places = append(x.places, *outlay)
		}
	}
	why := "Nothing has a price"
	if slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Cost != nil }) {
		why = "The bills do not tell the candidates apart"
	}
	switch {
	case len(x.places) < len(s.Candidates) || s.StandIn == "" && len(x.places) > 1 && slices.Max(x.places) <= 1.01*slices.Min(x.places):
		var names []string
		x.places = nil
		for i, c := range s.Candidates {
			names, x.places = append(names, strings.Join(variedValues(s, c), ", ")), append(x.places, float64(i))
		}
		x.Axis, x.name = chart.Categories(names), some(shortNames(s.Varied), 4)
		x.explanation = why + ", and what is varied most is no number, so the candidates stand in their order."
	case s.StandIn == "":
		x.byBill(s)
	case s.StandIn == metrics.StandInNodes:
		x.Axis, x.name = chart.Between(slices.Min(x.places), slices.Max(x.places), true, formatter("")), s.StandIn
		x.explanation = why + ", so the number of nodes that the pools may have stands in for cost."
	default:
		var ticks []chart.Tick
		for i, c := range s.Candidates {
			ticks = append(ticks, chart.Tick{At: x.places[i], Text: c.Params[s.StandIn]})
		}
		slices.SortStableFunc(ticks, func(a, b chart.Tick) int { return cmp.Compare(a.At, b.At) })
		ticks = slices.CompactFunc(ticks, func(a, b chart.Tick) bool { return a.At == b.At })
		x.Axis, x.name = chart.Values(ticks), shortName(s.StandIn, s.Varied)
		x.labelled = len(s.Varied) > 1
		x.explanation = why + ", so " + x.name + " stands in for cost: the frontier takes a lower value for the cheaper one."
	}
	return x
}

func (x *outlayAxis) byBill(s *metrics.Study) {
	var (
		reach []float64
		far   []string
	)
	cutShort, fence := 0, fenceOf(s, x.places)
	for _, c := range s.Candidates {
		if *c.Cost > fence {
			continue
		}
		reach = append(reach, *c.Cost)
		if c.CostRange != nil {
			reach = append(reach, c.CostRange[:]...)
		}
		if c.CutShort {
			cutShort++
		}
	}
	for _, c := range s.Candidates {
		// A budget far above every bill would only squeeze them.
		if c.Budget != nil && *c.Budget <= 1.25*slices.Max(reach) && !slices.Contains(x.budgets, *c.Budget) {
			x.budgets = append(x.budgets, *c.Budget)
		}
	}
	reach = append(reach, x.budgets...)
	x.Axis, x.name, x.billed = chart.Between(slices.Min(reach), slices.Max(reach), false, formatter(metrics.Money)), "cost of a trial", true
	x.explanation = "Cost is the mean bill of a trial, and a level whisker runs from its 5th to its 95th percentile. " +
		"The frontier is the best that was had for each cost."
	for _, c := range s.Candidates {
		if *c.Cost > x.High {
			far = append(far, shortChoice(s, c))
		}
	}
	if len(far) > 0 {
		x.explanation += " Far dearer, and only in the table: " + some(far, 4) + "."
	}
	if cutShort > 0 {
		x.explanation += " Trials of " + diagnose.Counted(cutShort, "candidate") +
			" failed early: that cost is too low, and no part of the frontier."
	}
}

// fenceOf is the cost above which a few candidates would press all others into one corner. A plan starts from such, with every pool
// at its max. It is Tukey's outer fence, and never cuts off the chosen candidate or the current one.
func fenceOf(s *metrics.Study, costs []float64) float64 {
	const fewest = 12
	sorted := slices.Sorted(slices.Values(costs))
	if len(sorted) < fewest || s.Best == nil {
		return math.Inf(1)
	}
	low, high := sorted[len(sorted)/4], sorted[3*len(sorted)/4]
	fence := max(high+3*(high-low), 1.25*high)
	for i, c := range s.Candidates {
		if c.Current || isBest(s, c) {
			fence = max(fence, costs[i])
		}
	}
	return fence
}

func variedValues(s *metrics.Study, c metrics.Candidate) (values []string) {
	for _, varied := range s.Varied {
		values = append(values, cmp.Or(c.Params[varied], strconv.Itoa(c.NodePools[varied])))
	}
	return values
}

var (
	chosenStyle   = chart.Style{Shape: chart.Star, Class: "best", Kind: "chosen"}
	holdsStyle    = chart.Style{Shape: chart.Disc, Class: "good", Kind: "holds"}
	unprovenStyle = chart.Style{Shape: chart.Diamond, Class: "unclear", Kind: "unproven"}
	failsStyle    = chart.Style{Shape: chart.Cross, Class: "bad", Kind: "fails"}
)

func styleOf(s *metrics.Study, c metrics.Candidate) chart.Style {
	switch {
	case isBest(s, c):
		return chosenStyle
	case c.Verdict.Status == metrics.Fails || c.Unconfirmed != nil:
		return failsStyle
	case c.Verdict.Status == metrics.Holds:
		return holdsStyle
	}
	return unprovenStyle
}

type bound struct {
	words string
	limit float64
}

func (t tradeOff) pictures(s *metrics.Study, x outlayAxis) page.Pictures {
	const mostBounds = 6
	var (
		points, frontier []chart.Point
		bounds           []bound
		absent           []string
	)
	for i, c := range s.Candidates {
		if x.places[i] > x.High {
			continue
		}
		figure := t.of(c)
		if figure == nil {
			absent = append(absent, shortChoice(s, c))
			continue
		}
		point := t.point(s, c, *figure, x)
		point.X = x.places[i]
		points = append(points, point)
		if figure.Frontier {
			frontier = append(frontier, point)
		}
		if figure.AtMost != nil && !slices.Contains(bounds, bound{"at most", *figure.AtMost}) {
			bounds = append(bounds, bound{"at most", *figure.AtMost})
		}
		if figure.AtLeast != nil && !slices.Contains(bounds, bound{"at least", *figure.AtLeast}) {
			bounds = append(bounds, bound{"at least", *figure.AtLeast})
		}
	}
	slices.SortStableFunc(frontier, func(a, b chart.Point) int { return cmp.Compare(a.X, b.X) })
	y, note := t.axis(points, bounds)
	if x.labelled {
		note = joinPresent(" ", "Labels give "+some(shortNames(s.Varied), 6)+".", note)
	}
	if len(absent) > 0 {
		note += " No trial measured it for " + some(absent, 4) + "."
	}
	return picturesOf(t.name+", against "+x.name, nil, func(_ int, width float64) *chart.Chart {
		plot := chart.NewPlot(width, 340, x.Axis, y)
		plot.Name(x.name)
		plot.Note = joinPresent(" ", t.ranges, note)
		plot.Stairs("frontier", frontier)
		plot.Reserve(points)
		for _, b := range first(bounds, mostBounds) {
			plot.Threshold(b.limit, b.words+" "+inUnit(b.limit, t.unit))
		}
		for _, budget := range first(x.budgets, mostBounds) {
			plot.Upright(budget, "budget "+inUnit(budget, metrics.Money))
		}
		plot.Points(points)
		return plot.Chart
	})
}

func (t tradeOff) point(s *metrics.Study, c metrics.Candidate, figure metrics.NamedFigure, x outlayAxis) chart.Point {
	point := chart.Point{Y: figure.Median, YRange: [2]float64{figure.P5, figure.P95}, Style: styleOf(s, c)}
	point.Tip = fmt.Sprintf("%s (%s): %s, %s to %s in %s", shortChoice(s, c), point.Kind,
		inUnit(figure.Median, t.unit), inUnit(figure.P5, t.unit), inUnit(figure.P95, t.unit), diagnose.Counted(figure.Trials, "trial"))
	if x.billed {
		point.Tip += "; cost " + inUnit(*c.Cost, metrics.Money)
		point.XRange = *cmp.Or(c.CostRange, &[2]float64{})
	}
	switch {
	case isBest(s, c):
		point.Label, point.Rank = "chosen: "+strings.Join(variedValues(s, c), ", "), 2
	case c.Current:
		point.Label, point.Rank = "now: "+strings.Join(variedValues(s, c), ", "), 1
	case x.labelled:
		point.Label = strings.Join(variedValues(s, c), ", ")
	}
	return point
}

// axis is logarithmic where the worst candidates would press the others and the bound into the floor.
func (t tradeOff) axis(points []chart.Point, bounds []bound) (axis chart.Axis, note string) {
	low, high, anchor := math.Inf(1), 0.0, 0.0
	for _, point := range points {
		low, high = min(low, point.YRange[0]), max(high, point.YRange[1], point.Y)
	}
	for _, b := range bounds {
		low, high, anchor = min(low, b.limit), max(high, b.limit), max(anchor, b.limit)
	}
	if anchor <= 0 || high < 8*anchor || t.unit == metrics.Fraction {
		return axisFor(high, t.unit), ""
	}
	floor := anchor / 100
	note = "The scale is logarithmic."
	if low < floor {
		note = "The scale is logarithmic, and what is under " + inUnit(floor, t.unit) + " lies on its floor."
	}
	return chart.Ratios(max(floor, min(low, anchor/2)), high, t.unit == metrics.Seconds, formatter(t.unit)), note
}
