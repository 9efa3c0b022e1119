package reports

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"

	"codeberg.org/chavacava/garif"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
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
	return p
}

func writeSARIF(w io.Writer, r *metrics.Review) error {
	driver := garif.NewDriver("raysim").WithInformationUri("https://github.com/raysim/raysim")
	driver.Version = r.Version
	run := garif.NewRun(garif.NewTool(driver))
	for _, f := range r.Findings {
		if !slices.ContainsFunc(driver.Rules, func(rule *garif.ReportingDescriptor) bool { return rule.Id == f.Rule }) {
			driver.Rules = append(driver.Rules, garif.NewRule(f.Rule))
		}
		result := garif.NewResult(garif.NewMessageFromText(joinPresent("; ", joinPresent(": ", f.Object, f.Message), f.Mend)))
		result.RuleId, result.Level = f.Rule, garif.ResultLevel(f.Severity)
		if f.File != "" {
			uri := url.URL{Path: filepath.ToSlash(f.File)}
			result.Locations = append(result.Locations, garif.NewLocation().WithURI(uri.String()).WithLineColumn(max(f.Line, 1), 1))
		}
		run.Results = append(run.Results, result)
	}
	// Code scanning takes a run without `results` as one that did not finish, rather than as a clean one.
	type finishedRun struct {
		*garif.Run
		Results []*garif.Result `json:"results"`
	}
	return output.JSON(w, struct {
		*garif.LogFile
		Runs []finishedRun `json:"runs"`
	}{garif.NewLogFile(nil, garif.Version210), []finishedRun{{run, append([]*garif.Result{}, run.Results...)}}})
}
