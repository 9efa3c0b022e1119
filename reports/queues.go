package reports

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

var jobColumns = []struct{ metric, header string }{
	{metrics.Jobs, "Jobs"}, {metrics.JobsFinished, "Done"}, {metrics.WaitP50, "Wait p50"}, {metrics.WaitP95, "p95"}, {metrics.WaitMax, "max"},
	{metrics.QuotaWaitShare, "For quota"}, {metrics.Preemptions, "Preempted"},
	{metrics.GPUHoursUsed, "GPU-h used"}, {metrics.GPUHoursIdle, "idle"}, {metrics.GPUHoursLost, "lost"}, {metrics.JobCost, "Share of bill"},
}

// jobRow holds the figures of all jobs, one queue or one priority, by name.
type jobRow struct {
	scope   metrics.Scope
	subject string
	figures map[string]metrics.Figure
}

var jobScopes = []metrics.Scope{metrics.ScopeQueue, metrics.ScopePriority, metrics.ScopeTrial}

// addJobs shows the figures of jobs with a row for each queue and priority, and returns the other figures.
func addJobs(p *page.Page, figures []metrics.Figure) (rest []metrics.Figure) {
	if !slices.ContainsFunc(figures, func(f metrics.Figure) bool { return f.Name == metrics.Jobs }) {
		return figures
	}
	var rows []jobRow
	for _, f := range figures {
		if !slices.Contains(jobScopes, f.Scope) || !ofJobs(f.Name) {
			rest = append(rest, f)
			continue
		}
		if last := len(rows) - 1; last < 0 || rows[last].scope != f.Scope || rows[last].subject != f.Subject {
			rows = append(rows, jobRow{f.Scope, f.Subject, map[string]metrics.Figure{}})
		}
		rows[len(rows)-1].figures[f.Name] = f
	}
	slices.SortStableFunc(rows, func(a, b jobRow) int {
		return cmp.Compare(slices.Index(jobScopes, a.scope), slices.Index(jobScopes, b.scope))
	})
	all := rows[len(rows)-1].figures
	heading := page.Heading("Jobs")
	if trials := len(all[metrics.Jobs].Values()); trials > 1 {
		heading += page.Heading(fmt.Sprintf(" (medians of %d trials)", trials))
	}
	p.Add(heading, jobTable(first(rows, mostRows)))
	noteRest(p, len(rows)-mostRows, "row")
	i := slices.IndexFunc(rest, func(f metrics.Figure) bool { return f.Metric == metrics.Bill })
	if i >= 0 && all[metrics.JobCost].Name != "" {
		p.Add(page.Paragraph(fmt.Sprintf("The nodes cost %s in all. The jobs' pods took %s of that; the rest paid for room that no job used.",
			jobCell(rest[i]), jobCell(all[metrics.JobCost]))))
	}
	if stranded := all[metrics.GPUHoursStranded].Median; stranded >= 0.5 {
		p.Add(page.Paragraph(fmt.Sprintf("Fragmentation stranded %.0f of the idle GPU-hours, on nodes with too few free for any waiting pod.",
			stranded)))
	}
	return rest
}

func ofJobs(metric string) bool {
	for _, column := range jobColumns {
		if column.metric == metric {
			return true
		}
	}
	return metric == metrics.QuotaWait || metric == metrics.NodeWait || metric == metrics.GPUHoursStranded
}

func jobTable(rows []jobRow) page.Table {
	table := page.Table{Header: []string{"Of"}, Words: 1}
	for _, row := range rows {
		name := string(row.scope) + " " + row.subject
		if row.scope == metrics.ScopeTrial {
			name = "all"
		}
		table.Rows = append(table.Rows, []string{name})
	}
	for _, column := range jobColumns {
		if !slices.ContainsFunc(rows, func(row jobRow) bool { return row.figures[column.metric].Name != "" }) {
			continue
		}
		table.Header = append(table.Header, column.header)
		for i, row := range rows {
			table.Rows[i] = append(table.Rows[i], jobCell(row.figures[column.metric]))
		}
	}
	return table
}

func jobCell(f metrics.Figure) string {
	switch {
	case f.Name == "":
		return "-"
	case f.Unit == metrics.Fraction:
		return fmt.Sprintf("%.0f%%", 100*f.Median)
	case f.Unit == metrics.Seconds && f.Median >= 10:
		return inUnit(math.Round(f.Median), f.Unit)
	case f.Unit == metrics.Seconds:
		return inUnit(f.Median, f.Unit)
	case f.Median < 1:
		return inUnit(math.Round(10*f.Median)/10, "")
	}
	return inUnit(f.Median, "")
}
