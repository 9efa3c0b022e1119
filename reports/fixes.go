package reports

import (
	"cmp"
	"fmt"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// addFixes adds what --mend found, if it was asked for.
func addFixes(p *page.Page, m metrics.Mends) {
	if m.Search == nil {
		return
	}
	p.Add(page.Heading("What mends it"), page.Paragraph(m.Search.Outcome))
	if len(m.Search.Notes) > 0 {
		p.Add(page.List(m.Search.Notes))
	}
	for i, fix := range m.Fixes {
		p.Add(page.Heading(fmt.Sprintf("Fix %d: %s", i+1, fix.Summary)))
		if fix.Fault != "" {
			p.Add(page.Paragraph("Against: " + fix.Fault + "."))
		}
		p.Add(page.Paragraph(beforeAndAfter(cmp.Or(fix.Before, m.Search), fix)))
		if fix.Directory != "" {
			p.Add(page.Paragraph("The files lie outside the working directory: apply the patch in " + fix.Directory + "."))
		}
		p.Add(page.Patch(fix.Patch))
	}
	if len(m.Fixes) > 0 || len(m.Search.Tried) == 0 {
		return
	}
	const mostTried = 10
	var tried page.List
	for _, attempt := range first(m.Search.Tried, mostTried) {
		tried = append(tried, attempt.Summary+": "+attempt.Result)
	}
	p.Add(page.Heading("What was tried, the nearest first"), tried)
	noteRest(p, len(m.Search.Tried)-mostTried, "edit")
}

func beforeAndAfter(before *metrics.Search, after metrics.Fix) string {
	side := func(trials metrics.Trials, cost *metrics.Spend) string {
		if cost == nil {
			return rateOf(trials, "trial")
		}
		return fmt.Sprintf("%s, each at a cost of %s (%s an hour)",
			rateOf(trials, "trial"), inUnit(cost.Trial, metrics.Money), inUnit(cost.PerHour, metrics.Money))
	}
	return "Before: " + side(before.Trials, before.Cost) + ". After, on fresh seeds: " + side(after.Trials, after.Cost) + "."
}
