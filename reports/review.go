package reports

import (
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func reviewPage(r *metrics.Review) *page.Page {
	const mostFates, mostFindings = 50, 500
	p := &page.Page{Title: "Manifests", Subtitle: "raysim " + r.Version, Verdict: plainVerdict(r.Verdict)}
	if len(r.Fates) > 0 {
		table := page.Table{Header: []string{"Workload", "Fate", "Detail"}, Words: 3}
		for _, fate := range first(r.Fates, mostFates) {
			table.Rows = append(table.Rows, []string{fate.Object, fate.State, fate.Detail})
		}
		p.Add(page.Heading("What runs"), table)
		noteRest(p, len(r.Fates)-mostFates, "workload")
	}
	for i, f := range first(r.Findings, mostFindings) {
		if i == 0 || f.Severity != r.Findings[i-1].Severity {
			p.Add(page.Heading(capitalised(string(f.Severity)) + "s"))
		}
		block := page.Cause{Count: input.Position{File: f.File, Line: f.Line}.String(), Share: f.Rule, Chain: []string{joinPresent(": ", f.Object, f.Message)}, Quote: f.Quote}
		if f.Mend != "" {
			block.Where = "Mend: " + f.Mend
		}
		p.Add(block)
	}
	noteRest(p, len(r.Findings)-mostFindings, "finding")
	addFixes(p, r.Mends)
	return p
}
