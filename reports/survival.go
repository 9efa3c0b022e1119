package reports

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

func survivalPage(s *metrics.Survival) *page.Page {
	p := &page.Page{Title: s.Scenario, Subtitle: provenance(s.Run), Verdict: plainVerdict(s.Verdict)}
	if len(s.Faults) > 0 {
		p.Verdict.Lines = []string{fmt.Sprintf(
			"To survive, all that was ready is ready again within %s, no job fails, and no service is out for over %s.",
			chart.Clock(s.WithinSeconds), chart.Clock(s.MaxOutageSeconds))}
	}
	if len(s.Causes) > 0 {
		p.Add(page.Heading("Without any fault"))
	}
	for _, cause := range first(s.Causes, mostCauses) {
		p.Add(page.Cause{
			Count: diagnose.Counted(cause.Count, "trial"), Share: string(cause.Outcome),
			Chain: cause.Chain, Quote: cause.Quote, Where: at(cause.Step),
		})
	}
	shown := shownFaults(s.Faults)
	if len(shown) > 0 {
		p.Add(page.Heading("Faults, worst first"), faultTable(s.Faults, shown, s.WithinSeconds))
		noteSequences(p, s.Faults, shown)
	}
	addFatalCauses(p, s.Faults)
	addLeftovers(p, s.Faults)
	addFixes(p, s.Mends)
	if len(s.Faults) > 0 && !s.Faults[0].Survived && s.Search == nil {
		next := "Run it with --mend to look for patches"
		if s.Faults[0].Scenario == "" {
			next += ", and with --out FOLDER for the smallest scenario of each"
		}
		p.Add(page.Heading("Next"), page.Paragraph(next+"."))
	}
	addDowntimes(p, s, shown)
	if len(s.Tried) > 0 {
		p.Add(page.Heading("Tried, in "+diagnose.Counted(s.Played, "trial")), page.List(s.Tried))
		p.Add(page.Heading("Not tried"), page.List(first(s.Untried, 2*mostCauses)))
		noteRest(p, len(s.Untried)-2*mostCauses, "item")
	}
	addRemarks(p, nil, s.Findings, s.Run)
	return p
}

// shownFaults are the indexes of every single fault, and of the first few sequences that end in each cause.
func shownFaults(faults []metrics.Fault) (shown []int) {
	const mostOfACause = 3
	counts := map[string]int{}
	for i, f := range faults {
		if f.Length > 1 && !f.Survived {
			counts[f.Root]++
		}
		if f.Length == 1 || !f.Survived && counts[f.Root] <= mostOfACause {
			shown = append(shown, i)
		}
	}
	return shown
}

func faultTable(faults []metrics.Fault, shown []int, within float64) page.Table {
	serves := slices.ContainsFunc(faults, func(f metrics.Fault) bool { return f.OutageSeconds > 0 })
	table := page.Table{Header: []string{"#", "Fault", "Cause", "Scenario", "Fatal", "Outage", "At worst", "Recovery"}, Words: 4}
	for _, i := range shown {
		f := faults[i]
		cause, recovery := f.Root, "-"
		if f.Lasting {
			recovery = "none in " + chart.Clock(within)
		}
		if f.Survived {
			cause = "survived"
		}
		if f.Remark != "" {
			cause += ", but see below"
		}
		if f.RecoverySeconds != nil {
			recovery = roughly(*f.RecoverySeconds)
		}
		table.Rows = append(table.Rows, []string{
			strconv.Itoa(i + 1), f.Fault, cause, strings.TrimPrefix(filepath.Base(f.Scenario), "."), fmt.Sprintf("%d/%d", f.Failed, f.Total),
			roughly(f.OutageSeconds), roughly(f.WorstOutageSeconds), recovery,
		})
	}
	drop := func(column int) {
		table.Header = slices.Delete(table.Header, column, column+1)
		for i, row := range table.Rows {
			table.Rows[i] = slices.Delete(row, column, column+1)
		}
	}
	if !serves {
		drop(slices.Index(table.Header, "Outage"))
		drop(slices.Index(table.Header, "At worst"))
	}
	if faults[0].Scenario == "" {
		drop(slices.Index(table.Header, "Scenario"))
		table.Words--
	}
	return table
}

func roughly(seconds float64) string { return chart.Clock(float64(int(seconds + 0.5))) }

func noteSequences(p *page.Page, faults []metrics.Fault, shown []int) {
	counts := map[bool]int{}
	for i, f := range faults {
		if _, isShown := slices.BinarySearch(shown, i); !isShown {
			counts[f.Survived]++
		}
	}
	var parts []string
	if counts[false] > 0 {
		parts = append(parts, diagnose.Counted(counts[false], "more sequence")+" with those causes")
	}
	if counts[true] > 0 {
		parts = append(parts, diagnose.Counted(counts[true], "sequence")+" that did no harm")
	}
	if len(parts) > 0 {
		p.Add(page.Paragraph("And " + strings.Join(parts, ", and ") + ", which -o json lists."))
	}
}

// addDowntimes draws, for each fault that cost any time, how long it took until all was ready again, and its outage.
func addDowntimes(p *page.Page, s *metrics.Survival, shown []int) {
	var rows []chart.Downtime
	longest, bound := 60.0, 0.0
	for _, i := range first(shown, 3*mostCauses) {
		f := s.Faults[i]
		row := chart.Downtime{Number: strconv.Itoa(i + 1), Name: f.Fault, Endless: f.Lasting && f.RecoverySeconds == nil}
		if f.RecoverySeconds != nil {
			row.Recovery = *f.RecoverySeconds
		}
		if f.OutageSeconds >= 1 {
			row.Outage, bound = f.OutageSeconds, s.MaxOutageSeconds
		}
		if !row.Endless {
			longest = max(longest, row.Recovery, row.Outage, bound)
		}
		if row.Endless || row.Recovery+row.Outage > 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) > 0 {
		p.Add(picturesOf("What each fault cost, in the median", nil, func(_ int, width float64) *chart.Chart {
			return chart.Downtimes(width, chart.Times(1.1*longest), rows, bound)
		}))
	}
}

// addFatalCauses tells each root cause once, for the worst fault that has it.
func addFatalCauses(p *page.Page, faults []metrics.Fault) {
	counts := map[string]int{}
	var worst []int
	for i, f := range faults {
		if !f.Survived {
			counts[f.Root]++
		}
		if !f.Survived && counts[f.Root] == 1 {
			worst = append(worst, i)
		}
	}
	if len(worst) > 0 {
		p.Add(page.Heading("Why"))
	}
	for _, i := range first(worst, mostCauses) {
		f := faults[i]
		block := page.Cause{Count: fmt.Sprint("Fault ", i+1), Share: f.Root, Chain: append([]string{f.Fault}, f.Chain...), Quote: f.Quote}
		if more := counts[f.Root] - 1; more > 0 {
			block.Where = diagnose.Counted(more, "more row") + " with this root."
		}
		if f.Scenario != "" {
			block.Command = output.RunCommand(f.Scenario, nil)
		}
		p.Add(block)
	}
	noteRest(p, len(worst)-mostCauses, "cause")
}

func addLeftovers(p *page.Page, faults []metrics.Fault) {
	var list page.List
	for i, f := range faults {
		if f.Remark != "" && f.Length == 1 {
			list = append(list, fmt.Sprintf("Fault %d, %s: %s", i+1, f.Fault, f.Remark))
		}
	}
	if len(list) > 0 {
		p.Add(page.Heading("Survived, but not over"), list)
	}
}

func faultColumns() []column[metrics.Fault] {
	return []column[metrics.Fault]{
		{"fault", func(f metrics.Fault) string { return f.Fault }},
		flagColumn("survived", func(f metrics.Fault) bool { return f.Survived }),
		countColumn("failed", func(f metrics.Fault) int { return f.Failed }),
		countColumn("total", func(f metrics.Fault) int { return f.Total }),
		numberColumn("outage", metrics.Seconds, func(f metrics.Fault) *float64 { return &f.OutageSeconds }),
		numberColumn("worst outage", metrics.Seconds, func(f metrics.Fault) *float64 { return &f.WorstOutageSeconds }),
		numberColumn("recovery", metrics.Seconds, func(f metrics.Fault) *float64 { return f.RecoverySeconds }),
		{"cause", func(f metrics.Fault) string { return f.Cause }},
		{"remark", func(f metrics.Fault) string { return f.Remark }},
		{"scenario", func(f metrics.Fault) string { return f.Scenario }},
	}
}
