package reports

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// longestComment leaves room for a line of the user's own within the 65,536 characters that GitHub takes.
const longestComment = 60_000

// basePage fits a comment on a pull request. Its lists and texts are halved until it does.
func basePage(c *metrics.Comparison) *page.Page {
	for most := 64; ; most /= 2 {
		p := baseBlocks(c, most)
		p.Clip(max(200, 32*most))
		var comment bytes.Buffer
		_ = p.Markdown(&comment) // A buffer takes all.
		if comment.Len() <= longestComment || most == 1 {
			return p
		}
	}
}

func baseBlocks(c *metrics.Comparison, most int) *page.Page {
	base := c.Base
	p := &page.Page{Title: base.B.Scenario + " against " + base.Revision, Subtitle: provenance(base.B.Run), Verdict: baseVerdict(c)}
	addList(p, "Where the scenario now asks for less", base.Weakened, most, "edit")
	addList(p, "Other edits of the scenario's own test", base.Edited, most, "edit")
	rates := page.Table{Header: slices.Insert(slices.Clone(rateHeader), 1, "By itself"), Words: 2}
	if base.A != nil {
		row := rateRow(fmt.Sprintf("A: %s (%.10s)", base.Revision, base.Commit), c.A)
		rates.Rows = append(rates.Rows, slices.Insert(row, 1, string(base.A.Verdict.Status)))
	}
	rates.Rows = append(rates.Rows, slices.Insert(rateRow("B: the working tree", c.B), 1, string(base.B.Verdict.Status)))
	p.Add(page.Heading("Rates"), rates)
	if c.Pairs != nil && c.A.Failed+c.B.Failed > 0 {
		p.Add(page.Paragraph(fmt.Sprintf("Of the same %d seeds, %d failed only in B, and %d only in A.",
			c.Pairs.Total, c.Pairs.OnlyInB, c.Pairs.OnlyInA)))
	}
	addCauseChanges(p, base.Causes, max(1, most/8))
	addFigureChanges(p, c.Figures, most)
	addList(p, "Warnings and notes that only B has", remarksOf(base.Rejected, base.Findings), most, "warning")
	addList(p, "Warnings", c.Warnings, most, "warning")
	addOverrides(p, base.B.Overrides, min(most, mostCauses))
	addBothAssumptions(p, base, most)
	return p
}

func baseVerdict(c *metrics.Comparison) page.Verdict {
	base := c.Base
	v := comparisonVerdict(c)
	switch {
	case base.A == nil:
		v = plainVerdict(base.B.Verdict)
		v.Lines = []string{"Nothing was compared, so this is the verdict of the working tree by itself: " + base.Missing + "."}
		return v
	case c.Verdict == metrics.Worse:
	case base.Status != metrics.Holds:
		v = page.Verdict{Tone: page.Unclear, Word: diagnose.Capitalised(string(base.Status)), Headline: "the sides cannot be compared in full"}
	case base.Unchanged:
		v = page.Verdict{Tone: page.Good, Word: "Unchanged", Headline: "the scenario and its files say what they say in " + base.Revision}
	case base.Alike:
		v = page.Verdict{Tone: page.Good, Word: "No effect", Headline: "the input differs, but each seed gave the same outcome and figures"}
	}
	caveats := caveatsOf(base)
	if len(caveats) > 0 && v.Tone == page.Good {
		v.Tone = page.Unclear
	}
	v.Lines = append(caveats, v.Lines...)
	return v
}

func caveatsOf(base *metrics.Base) []string {
	const mostNamed = 5
	caveats := ownVerdicts(base)
	if len(base.Weakened) > 0 {
		caveats = append(caveats, "The change weakens the scenario's own expectations, so B is put to an easier test than A.")
	} else if len(base.Edited) > 0 {
		caveats = append(caveats, "The change edits the scenario's own test, and may weaken it.")
	}
	if len(base.Unversioned) > 0 {
		caveats = append(caveats, "Read as it is now on both sides, so that no change of it shows: "+some(base.Unversioned, mostNamed)+".")
	}
	if unmodelled := unmodelledIn(base); len(unmodelled) > 0 && !base.Unchanged {
		caveats = append(caveats, "Not modelled, so that no change of it shows: "+some(unmodelled, mostNamed)+".")
	}
	return caveats
}

// ownVerdicts keeps "no worse than A" from being read as "holds".
func ownVerdicts(base *metrics.Base) []string {
	var lines []string
	if a := base.A.Verdict; a.Status == metrics.Incomplete || a.Status == metrics.Inconclusive {
		lines = append(lines, fmt.Sprintf("By itself, A is %s: %s.", a.Status, a.Reason))
	}
	switch b := base.B.Verdict; {
	case b.Status == metrics.Holds:
	case b.Status != metrics.Fails:
		lines = append(lines, fmt.Sprintf("By itself, B is %s: %s.", b.Status, b.Reason))
	case base.A.Verdict.Status == metrics.Fails:
		lines = append(lines, "By itself B fails, as A does: "+b.Reason+".")
	default:
		lines = append(lines, "By itself B fails, which A does not: "+b.Reason+".")
	}
	return lines
}

func assumptionsOf(base *metrics.Base) (a, b []metrics.Assumption) {
	if base.A != nil {
		a = base.A.Assumptions
	}
	return a, base.B.Assumptions
}

func unmodelledIn(base *metrics.Base) []string {
	a, b := assumptionsOf(base)
	var names []string
	for _, assumption := range slices.Concat(b, a) {
		if assumption.Value == metrics.NotModelled && !slices.Contains(names, assumption.Name) {
			names = append(names, assumption.Name)
		}
	}
	return names
}

func addCauseChanges(p *page.Page, causes []metrics.CauseChange, most int) {
	if len(causes) == 0 {
		return
	}
	p.Add(page.Heading("Why trials failed"))
	for _, cause := range first(causes, most) {
		block := page.Cause{
			Count: fmt.Sprintf("%d in A, %d in B", cause.A, cause.B), Share: fmt.Sprintf("%+d", cause.B-cause.A),
			Chain: cause.Chain, Quote: cause.Quote, Where: "at " + cause.Step, Command: cause.Replay,
		}
		switch {
		case cause.A == 0:
			block.Share = "new"
		case cause.B == 0:
			block.Share, block.Where = "gone", block.Where+" in A"
		}
		p.Add(block)
	}
	noteRest(p, len(causes)-most, "cause")
}

// addFigureChanges folds away the figures that did not move.
func addFigureChanges(p *page.Page, figures []metrics.Change, most int) {
	var moved, still []metrics.Change
	for _, f := range first(byStanding(figures), most) {
		if f.A != nil && f.B != nil && *f.A == *f.B && *f.MeanA == *f.MeanB {
			still = append(still, f)
		} else {
			moved = append(moved, f)
		}
	}
	if len(moved) > 0 {
		p.Add(page.Heading("Figures"), changeTable(moved))
	}
	if len(still) > 0 {
		table := changeTable(still)
		table.Folded = diagnose.Counted(len(still), "figure")
		p.Add(page.Heading("Figures that did not move"), table)
	}
	noteRest(p, len(figures)-most, "figure")
}

// addBothAssumptions leads with those that only one side has.
func addBothAssumptions(p *page.Page, base *metrics.Base, most int) {
	a, b := assumptionsOf(base)
	var own, shared [][]string
	for i, assumption := range slices.Concat(b, a) {
		row := []string{assumption.Name, "both", assumption.Value, assumption.Message}
		switch inA, inB := slices.Contains(a, assumption), slices.Contains(b, assumption); {
		case !inA:
			row[1] = "B"
			own = append(own, row)
		case !inB:
			row[1] = "A"
			own = append(own, row)
		case i < len(b):
			shared = append(shared, row)
		}
	}
	rows := slices.Concat(own, shared)
	if len(rows) == 0 {
		return
	}
	caption := fmt.Sprintf("%s, %d of one side only", diagnose.Counted(len(rows), "assumption"), len(own))
	table := page.Table{Header: []string{"Assumed", "Side", "Value", "Meaning"}, Words: 4, Rows: first(rows, most), Folded: caption}
	p.Add(page.Heading("What the figures rest on"), table)
	noteRest(p, len(rows)-most, "assumption")
}
