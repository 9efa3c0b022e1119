package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func reviewPage(r *metrics.Review) *page.Page {
	const mostFindings = 200
	p := &page.Page{Title: "Manifests", Subtitle: "raysim " + r.Version, Verdict: plainVerdict(r.Verdict)}
	addFates(p, r.Fates)
	groups, shown := groupFindings(r.Findings), 0
	for i, f := range first(groups, mostFindings) {
		if i == 0 || f.Severity != groups[i-1].Severity {
			p.Add(page.Heading(diagnose.Capitalised(string(f.Severity)) + "s"))
		}
		object := f.Object
		if f.others > 0 {
			object += fmt.Sprintf(", and %d more", f.others)
		}
		at := input.Position{File: f.File, Line: f.Line}
		block := page.Cause{Count: at.String(), Share: f.Rule, Chain: []string{joinPresent(": ", object, f.Message)}, Quote: f.Quote}
		if f.Mend != "" {
			block.Where = "Mend: " + f.Mend
		}
		p.Add(block)
		if f.unlike > 0 {
			p.Add(page.Paragraph(fmt.Sprintf("And %s of %s, which -o json lists.", diagnose.Counted(f.unlike, "more finding"), f.Rule)))
		}
		shown += 1 + f.others + f.unlike
	}
	noteRest(p, len(r.Findings)-shown, "finding")
	addFixes(p, r.Mends)
	return p
}

// addFates lists the first few of each fate where there are many workloads.
func addFates(p *page.Page, fates []metrics.Fate) {
	const many, few = 50, 10
	if len(fates) == 0 {
		return
	}
	table := page.Table{Header: []string{"Workload", "Fate", "Detail"}, Words: 3}
	var states, totals []string
	counts := map[string]int{}
	for _, fate := range fates {
		counts[fate.State]++
		if counts[fate.State] == 1 {
			states = append(states, fate.State)
		}
		if len(fates) <= many || counts[fate.State] <= few {
			table.Rows = append(table.Rows, []string{fate.Object, fate.State, fate.Detail})
		}
	}
	p.Add(page.Heading("What runs"), table)
	if len(table.Rows) == len(fates) {
		return
	}
	for _, state := range states {
		totals = append(totals, fmt.Sprintf("%s %d", state, counts[state]))
	}
	rest := diagnose.Counted(len(fates)-len(table.Rows), "more workload")
	p.Add(page.Paragraph(fmt.Sprintf("And %s, which -o json lists. In all: %s.", rest, strings.Join(totals, ", "))))
}

// findingGroup is a finding, and the number of others that say the same of another object.
type findingGroup struct {
	metrics.Finding
	others int
	// unlike is, in the last group of a rule, the number of its findings that are in no group.
	unlike int
}

// groupFindings leaves each finding by itself, unless there are many. Then a rule has only its first few messages.
func groupFindings(findings []metrics.Finding) (groups []*findingGroup) {
	const many, few = 50, 10
	type rule struct {
		severity metrics.Severity
		name     string
	}
	byRule := map[rule][]*findingGroup{}
	for _, f := range findings {
		of := rule{f.Severity, f.Rule}
		own := byRule[of]
		switch same := slices.IndexFunc(own, func(g *findingGroup) bool { return g.Message == f.Message }); {
		case len(findings) <= many, same < 0 && len(own) < few:
			group := &findingGroup{Finding: f}
			groups, byRule[of] = append(groups, group), append(own, group)
		case same >= 0:
			own[same].others++
		default:
			own[few-1].unlike++
		}
	}
	return groups
}
