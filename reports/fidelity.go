package reports

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func diffPage(d *metrics.Diff) *page.Page {
	p := &page.Page{Title: d.Real.Scenario, Subtitle: d.Sim.Target + " against " + d.Real.Target}
	p.Verdict = page.Verdict{Tone: page.Good, Word: "Agree", Headline: d.Verdict.Reason}
	if d.Verdict.Status != metrics.Holds {
		p.Verdict.Tone, p.Verdict.Word = page.Bad, "Differ"
	}
	if d.MeanError != nil {
		p.Verdict.Lines = []string{"Times, rates and latencies are off by " + metrics.Percent(*d.MeanError) + " on average."}
	}
	sides := page.Table{Header: []string{"Side", "Verdict", "Failed", "95% interval"}, Words: 2}
	var causes page.List
	for i, side := range []metrics.Side{d.Sim, d.Real} {
		if side.Verdict.Status == "" {
			continue // Another program's recording has figures alone.
		}
		name, t := []string{"Sim", "Real"}[i], side.Trials
		sides.Rows = append(sides.Rows, []string{name, string(side.Verdict.Status), fmt.Sprintf("%d/%d", t.Failed, t.Total), between(t.Interval)})
		if side.Cause != "" {
			causes = append(causes, name+": "+side.Cause)
		}
	}
	p.Add(page.Heading("Outcomes"), sides)
	if len(causes) > 0 {
		p.Add(page.Heading("Commonest causes"), causes)
	}
	figures := page.Table{Header: []string{"Of", "Figure", "Real", "Its range", "Sim", "Error"}, Words: 2}
	for _, gap := range first(d.Figures, mostRows) {
		figures.Rows = append(figures.Rows, append(realCells(gap), simCells(gap)...))
	}
	if len(figures.Rows) > 0 {
		p.Add(page.Heading("Medians"), figures)
	}
	addRemarks(p, nil, d.Findings, d.Sim.Run)
	return p
}

func calibrationPage(c *metrics.Calibration) *page.Page {
	p := &page.Page{Title: c.Scenario, Subtitle: "fitted to " + diagnose.Counted(c.Fitted, "real trial")}
	before, after := c.Before.MeanError, c.After.MeanError
	unseen, heading := diagnose.Counted(c.HeldOut, "real trial"), page.Heading("Medians of the trials that were held out")
	if c.HeldOut == 0 {
		unseen, heading = diagnose.Counted(len(c.After.Figures), "figure")+" of the same run", "The figures that were held out"
	}
	p.Verdict = page.Verdict{
		Tone: page.Good, Word: "Nearer",
		Headline: fmt.Sprintf("on %s that the fit did not see, the mean error goes from %s to %s", unseen, share(before), share(after)),
		Lines:    []string{"To use it, set environment.timing to " + c.Profile + "."},
	}
	if after == nil || before != nil && *after >= *before {
		p.Verdict.Tone, p.Verdict.Word = page.Unclear, "No nearer"
		p.Verdict.Lines = []string{"The profile is in " + c.Profile + ". More real trials, or more named expectations, may give a better one."}
	}
	figures := page.Table{Header: []string{"Of", "Figure", "Real", "Its range", "Before", "Error", "After", "Error"}, Words: 2}
	for i, gap := range first(c.Before.Figures, min(mostRows, len(c.After.Figures))) {
		figures.Rows = append(figures.Rows, append(append(realCells(gap), simCells(gap)...), simCells(c.After.Figures[i])...))
	}
	if len(figures.Rows) > 0 {
		p.Add(heading, figures)
	} else {
		p.Verdict.Word, p.Verdict.Headline = "Not checked", "the run has no figure but those that the fit needed"
	}
	settings := page.Table{Header: []string{"Setting", "Before", "After"}, Words: 1}
	for _, s := range c.Settings {
		settings.Rows = append(settings.Rows, []string{s.Name, shortTime(s.Before), shortTime(s.After)})
	}
	if len(settings.Rows) > 0 {
		p.Add(page.Heading("Medians of what changed"), settings)
	}
	addRemarks(p, nil, c.Findings, metrics.Run{})
	return p
}

func realCells(gap metrics.Gap) []string {
	spread := absent
	if gap.RealTrials > 1 {
		spread = inUnit(gap.RealRange[0], gap.Unit) + " to " + inUnit(gap.RealRange[1], gap.Unit)
	}
	return []string{
		joinPresent(" ", string(gap.Scope), gap.Subject, assignments(gap.Params)), gap.Name, ifMeasured(gap.Real, gap.Unit), spread,
	}
}

func simCells(gap metrics.Gap) []string {
	off := absent
	if gap.Error != nil {
		off = fmt.Sprintf("%+.0f%%", 100**gap.Error)
	}
	return []string{ifMeasured(gap.Sim, gap.Unit), off}
}

func share(fraction *float64) string {
	if fraction == nil {
		return "unknown"
	}
	return metrics.Percent(*fraction)
}

// shortTime has three significant digits, at any scale.
func shortTime(seconds float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(seconds, 'g', 3, 64), 64) // It was a number a moment ago.
	return time.Duration(math.Round(rounded * 1e9)).String()
}
