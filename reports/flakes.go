package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

func flakesPage(r *metrics.FlakeReport) *page.Page {
	p := &page.Page{Title: "Flake report", Verdict: flakesVerdict(r)}
	if len(r.Causes) > 0 {
		p.Add(page.Heading("Causes"))
	}
	for _, cause := range first(r.Causes, mostCauses) {
		p.Add(page.Cause{
			Count: diagnose.Counted(cause.Count, "failure"), Share: metrics.Percent(cause.Share), Chain: []string{cause.Cause},
			Where: some(cause.Tests, 3) + " in " + some(cause.Files, 2),
		})
	}
	noteRest(p, len(r.Causes)-mostCauses, "cause")

	failing := len(r.Tests)
	if i := slices.IndexFunc(r.Tests, func(t metrics.Test) bool { return t.Failed == 0 }); i >= 0 {
		failing = i
	}
	if failing > 0 {
		p.Add(page.Heading("Tests that failed"), testTable(first(r.Tests[:failing], mostRows)))
		noteRest(p, failing-mostRows, "test")
	}
	if others := r.Tests[failing:]; len(others) > 0 {
		table := testTable(first(others, mostRows))
		table.Folded = diagnose.Counted(len(others), "test")
		p.Add(page.Heading("Tests that never failed"), table)
		noteRest(p, len(others)-mostRows, "test")
	}
	return p
}

func flakesVerdict(r *metrics.FlakeReport) page.Verdict {
	health := map[metrics.Health]int{}
	for _, test := range r.Tests {
		// A parent that fails only with its subtests is not a second flaky test.
		if test.Failed > test.InSubtests {
			health[test.Health]++
		}
	}
	v := page.Verdict{
		Tone: page.Bad, Word: "Failing", Headline: rateOf(r.Jobs, "job"), Gauge: chart.Gauge(r.Jobs.Rate, r.Jobs.Interval, nil, metrics.Percent),
	}
	switch {
	case r.Jobs.Total == 0:
		v = page.Verdict{Tone: page.Unclear, Word: "No rate", Headline: "no job reached a verdict"}
	case r.Jobs.Failed == 0:
		v.Tone, v.Word = page.Good, "No flake seen"
	case health[metrics.Flaky] > 0:
		v.Word = "Flaky"
	}
	if r.Jobs.Total > 0 {
		v.Lines = append(v.Lines, intervalOf(r.Jobs)+" A job counts as failed even if a rerun passed.")
	}
	if r.Failures > 0 {
		v.Lines = append(v.Lines, fmt.Sprintf("%s with %s. Tests: %d flaky, %d always failing, %d failed in their only run.",
			diagnose.Counted(r.Failures, "failure"), diagnose.Counted(len(r.Causes), "cause"),
			health[metrics.Flaky], health[metrics.AlwaysFails], health[metrics.FailedOnce]))
	}
	if apart := r.Jobs.Broken + r.Jobs.Skipped; apart > 0 {
		v.Lines = append(v.Lines, "Counted apart: "+diagnose.Counted(apart, "job")+" without a verdict.")
	}
	return v
}

func testTable(tests []metrics.Test) page.Table {
	table := page.Table{Header: []string{"Suite", "Test", "Health", "Failed", "Rate", "95% interval", "Skipped", "Unfinished"}, Words: 3}
	for _, test := range tests {
		health, rate, interval := string(test.Health), "", ""
		if test.Failed > 0 && test.Failed == test.InSubtests {
			health += ", in subtests"
		}
		if test.Total > 0 {
			rate, interval = metrics.Percent(test.Rate), between(test.Interval)
		}
		table.Rows = append(table.Rows, []string{
			shortSuite(test.Suite), test.Name, health, fmt.Sprintf("%d/%d", test.Failed, test.Total), rate, interval,
			strconv.Itoa(test.Skipped), strconv.Itoa(test.Broken),
		})
	}
	return table
}

// shortSuite keeps the end of an import path.
func shortSuite(suite string) string {
	const kept = 2
	if parts := strings.Split(suite, "/"); len(parts) > kept+1 {
		return "…/" + strings.Join(parts[len(parts)-kept:], "/")
	}
	return suite
}
