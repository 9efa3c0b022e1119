package reports

import (
	"cmp"
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// freshFigures are the winner's, and who it ties with.
func freshFigures(s *metrics.Study) (lines []string) {
	var figures, tied []string
	for _, q := range quantitiesOf(s) {
		if value := q.of(*s.Best); value != nil {
			figures = append(figures, q.name+" "+inUnit(*value, q.unit))
		}
	}
	if len(figures) > 0 {
		lines = append(lines, strings.Join(figures, "; ")+".")
	}
	for _, c := range s.Candidates {
		if c.Tied {
			tied = append(tied, choiceOf(c))
		}
	}
	if len(tied) > 1 {
		by := cmp.Or(s.Minimize, "their failures")
		lines = append(lines, "By "+by+", these cannot be told apart on so many trials: "+some(tied, mostCauses)+".")
	}
	return lines
}

// addCandidateNotes says what the table's marks mean, and why a tuning's candidates fail. A plan's limits say that for it.
func addCandidateNotes(p *page.Page, s *metrics.Study) {
	if slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Frontier }) {
		better, cheaper := "fail less", "every cheaper one"
		switch {
		case hasBounds(s):
			better = "do better against their tightest bound"
		case queues(s):
			better = "wait less"
		}
		if s.StandIn != "" {
			cheaper = "every one with a lower " + shortName(s.StandIn, s.Varied)
		}
		note := "Those on the frontier " + better + " than " + cheaper + "."
		if s.Kind == metrics.KindPlan {
			note += " A candidate is dropped once it cannot hold, and may stay unproven if a cheaper one holds."
		}
		p.Add(page.Paragraph(note))
	}
	var causes []string
	for _, c := range s.Candidates {
		if s.Kind == metrics.KindTuning && (c.Verdict.Status != metrics.Holds || c.Unconfirmed != nil) && c.Cause != "" {
			causes = append(causes, shortChoice(s, c)+": "+c.Cause)
		}
	}
	if len(causes) > 0 {
		p.Add(page.Heading("Why candidates fail"), page.List(first(causes, mostCauses)))
		noteRest(p, len(causes)-mostCauses, "candidate")
	}
}

func hasBounds(s *metrics.Study) bool {
	return slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool {
		return slices.ContainsFunc(c.Figures, metrics.NamedFigure.Bounded)
	})
}

func queues(s *metrics.Study) bool {
	return slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.WaitP95 != nil })
}

// currentValues sets what the files say beside the answer.
func currentValues(s *metrics.Study) []string {
	if len(s.Current) == 0 {
		return nil
	}
	line := "Your files are unchanged, and have " + assignments(s.Current)
	if s.Kind == metrics.KindPlan {
		return []string{line + "."}
	}
	i := slices.IndexFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Current })
	switch {
	case i < 0:
		line += ", which was not tried"
	case s.Candidates[i].Verdict.Status == metrics.Holds && s.Candidates[i].Unconfirmed == nil:
		line += ", which holds"
	default:
		line += ", which does not hold"
	}
	return []string{line + "."}
}

// addQuotas lists what to change for the answer whose quotas followed the nodes.
func addQuotas(p *page.Page, s *metrics.Study) {
	c := cmp.Or(s.WithScaledQuota, s.Best)
	if c == nil || len(c.Quotas) == 0 {
		return
	}
	table := page.Table{Header: []string{"Of", "Flavor", "Resource", "Field", "Now", "Set to"}, Words: 4}
	for _, q := range first(c.Quotas, mostRows) {
		table.Rows = append(table.Rows, []string{q.Object, q.Flavor, q.Resource, q.Field, q.From, q.To})
	}
	p.Add(page.Heading("Quotas to set for "+shorten(s, choiceOf(*c))), table)
}
