package reports

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/chart"
	"github.com/raysim/raysim/reports/internal/page"
)

func resultPage(r *metrics.Result) *page.Page {
	p := &page.Page{Title: r.Scenario, Subtitle: provenance(r.Run), Verdict: resultVerdict(r)}
	addCauses(p, r.Causes)
	addShrunk(p, r.Shrunk)
	addFixes(p, r.Mends)
	if r.Verdict.Status == metrics.Fails && r.Search == nil {
		p.Add(page.Heading("Next"), page.Paragraph("Run it with --mend to look for a patch that makes it hold."))
	}
	addRecorded(p, r.Recorded)
	addStrikes(p, r.Strikes)
	addPictures(p, r.Details)
	if figures := addJobs(p, r.Figures); len(figures) > 0 {
		p.Add(page.Heading("Figures"), figureTable(first(figures, mostRows)))
		noteRest(p, len(figures)-mostRows, "figure")
	}
	addRemarks(p, r.Rejected, r.Findings, r.Run)
	return p
}

func provenance(run metrics.Run) string {
	parts := []string{"raysim " + run.Version, "target " + run.Target}
	if len(run.Params) > 0 {
		parts = append(parts, assignments(run.Params))
	}
	return strings.Join(parts, " · ")
}

func plainVerdict(verdict metrics.Verdict) page.Verdict {
	v := page.Verdict{Tone: page.Unclear, Word: diagnose.Capitalised(string(verdict.Status)), Headline: verdict.Reason}
	switch verdict.Status {
	case metrics.Holds:
		v.Tone = page.Good
	case metrics.Fails:
		v.Tone = page.Bad
	default:
	}
	return v
}

func resultVerdict(r *metrics.Result) page.Verdict {
	v := plainVerdict(r.Verdict)
	if len(r.Outcomes) > 1 && r.Trials.Total > 0 {
		v.Headline = rateOf(r.Trials, "trial")
		v.Lines = []string{intervalOf(r.Trials), diagnose.Capitalised(r.Verdict.Reason) + "."}
		v.Gauge = chart.Gauge(r.Trials.Rate, r.Trials.Interval, r.MaxFlakeRate, metrics.Percent)
	}
	if r.Trials.Skipped+r.Trials.Broken > 0 {
		v.Lines = append(v.Lines, fmt.Sprintf("Not counted: %d skipped, %d broken.", r.Trials.Skipped, r.Trials.Broken))
	}
	return v
}

func addCauses(p *page.Page, causes []metrics.Cause) {
	headings := map[metrics.Outcome]page.Heading{
		metrics.Failed: "Why trials failed", metrics.Broken: "Why trials broke", metrics.Skipped: "Why trials were skipped",
	}
	for i, cause := range first(causes, mostCauses) {
		if i == 0 || cause.Outcome != causes[i-1].Outcome {
			p.Add(headings[cause.Outcome])
		}
		p.Add(page.Cause{
			Count: diagnose.Counted(cause.Count, "trial"), Share: metrics.Percent(cause.Share), Chain: cause.Chain, Quote: cause.Quote,
			Where: at(cause.Step), Command: cause.Replay,
		})
	}
	noteRest(p, len(causes)-mostCauses, "cause")
}

func addShrunk(p *page.Page, s *metrics.Shrunk) {
	if s == nil {
		return
	}
	size := func(s metrics.Size) string {
		return fmt.Sprintf("%s, %s and %s", diagnose.Counted(s.Steps, "step"), diagnose.Counted(s.Objects, "object"),
			diagnose.Counted(s.Nodes, "node"))
	}
	text := fmt.Sprintf("%s has %s, down from %s. It fails with: %s.", s.File, size(s.To), size(s.From), s.Cause)
	if s.Cut {
		text += " The search ended early: shrink that file again to go on."
	}
	p.Add(page.Heading("The smallest scenario"), page.Paragraph(text))
}

func figureTable(figures []metrics.Figure) page.Table {
	const mostUnfolded = 16
	table := page.Table{Header: []string{"Of", "Figure", "Median", "5th percentile", "95th percentile", "Trials"}, Words: 2}
	if len(figures) > mostUnfolded {
		table.Folded = diagnose.Counted(len(figures), "figure")
	}
	for _, f := range figures {
		table.Rows = append(table.Rows, []string{
			joinPresent(" ", string(f.Scope), f.Subject), f.Name,
			inUnit(f.Median, f.Unit), inUnit(f.P5, f.Unit), inUnit(f.P95, f.Unit), strconv.Itoa(len(f.Values())),
		})
	}
	return table
}
