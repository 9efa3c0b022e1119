package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func comparisonPage(c *metrics.Comparison) *page.Page {
	p := &page.Page{Title: "B against A"}
	pValue := "p = " + strconv.FormatFloat(c.PValue, 'g', 3, 64)
	if c.PValue < 0.01 {
		pValue = "p = " + strconv.FormatFloat(c.PValue, 'g', 2, 64)
	}
	switch c.RateVerdict {
	case metrics.Worse:
		p.Verdict = page.Verdict{Tone: page.Bad, Word: "Worse", Headline: "B fails more often than A"}
	case metrics.Better:
		p.Verdict = page.Verdict{Tone: page.Good, Word: "Better", Headline: "B fails less often than A"}
	default:
		p.Verdict = page.Verdict{Tone: page.Unclear, Word: "Undecided", Headline: "B is not shown to be worse than A"}
	}
	v := &p.Verdict
	v.Headline += " (" + pValue + ", Fisher's exact test)"
	v.Lines = []string{fmt.Sprintf("B less A is %s points; the 95%% interval is %s to %s.", points(c.Difference), points(c.Interval[0]), points(c.Interval[1]))}
	if c.RateVerdict == metrics.Undecided {
		v.Lines = append(v.Lines, fmt.Sprintf("The runs are too few to tell the rates apart. About %d on each side would show a true difference of %s points four times in five.",
			c.RunsNeeded, points(c.Detectable)))
	}
	table := page.Table{Header: []string{"Side", "Failed", "Rate", "95% interval"}, Words: 1}
	for i, side := range []metrics.Trials{c.A, c.B} {
		table.Rows = append(table.Rows, []string{"AB"[i : i+1], fmt.Sprintf("%d/%d", side.Failed, side.Total), metrics.Percent(side.Rate), between(side.Interval)})
	}
	if len(c.Figures) > 0 {
		p.Verdict = verdictWithFigures(c, pValue, p.Verdict)
		addChanges(p, c.Figures)
	}
	p.Add(page.Heading("Rates"), table)
	if len(c.Warnings) > 0 {
		p.Add(page.Heading("Warnings"), page.List(first(c.Warnings, mostCauses)))
		noteRest(p, len(c.Warnings)-mostCauses, "warning")
	}
	return p
}

// standings are in the order in which a reader should meet them.
var standings = []metrics.Standing{
	metrics.ShownWorse, metrics.AlwaysWorse, metrics.MaybeWorse, metrics.OnlyInA, metrics.OnlyInB,
	metrics.TooFew, metrics.NotWorse, metrics.NotJudged,
}

// verdictWithFigures adds to the verdict on the rates every figure that is worse, or of which that cannot be told.
func verdictWithFigures(c *metrics.Comparison, pValue string, v page.Verdict) page.Verdict {
	const mostNamed = 5
	names := map[metrics.Standing][]string{}
	var worse []string
	for _, f := range c.Figures {
		names[f.Standing] = append(names[f.Standing], f.Name)
		if f.Worse {
			worse = append(worse, f.Name)
		}
	}
	tolerance := metrics.Percent(*c.Tolerance)
	var lines []string
	if len(worse) > 0 {
		headline := fmt.Sprintf("B is worse than A by more than %s in %s", tolerance, some(worse, mostNamed))
		rates := v.Headline + "."
		if c.RateVerdict == metrics.Undecided {
			rates, v.Lines = "B is not shown to fail more often ("+pValue+").", nil
		}
		v = page.Verdict{Tone: page.Bad, Word: "Worse", Headline: headline, Lines: append([]string{rates}, v.Lines...)}
	} else if n := len(names[metrics.NotWorse]); n > 0 {
		lines = append(lines, fmt.Sprintf("Within the tolerance of %s, or better: %s.", tolerance, counted(n, "figure")))
	}
	phrases := map[metrics.Standing]string{
		metrics.AlwaysWorse: "Worse in every trial, of too few to rule out chance (run 10 or more)",
		metrics.MaybeWorse:  "Past the tolerance, but it takes more trials to tell that from chance",
		metrics.OnlyInA:     "Not compared, as B lacks them",
		metrics.OnlyInB:     "Not compared, as A lacks them",
		metrics.TooFew:      "Too few trials to tell (run 10 or more)",
	}
	for _, standing := range standings {
		if phrases[standing] != "" && len(names[standing]) > 0 {
			lines = append(lines, phrases[standing]+": "+some(names[standing], mostNamed)+".")
		}
	}
	v.Lines = append(lines, v.Lines...)
	return v
}

func addChanges(p *page.Page, changes []metrics.Change) {
	changes = slices.SortedStableFunc(slices.Values(changes), func(a, b metrics.Change) int {
		return slices.Index(standings, a.Standing) - slices.Index(standings, b.Standing)
	})
	table := page.Table{Header: []string{"Figure", "Standing", "Median A", "Median B", "Change", "Mean A", "Mean B", "Trials"}, Words: 2}
	for _, f := range first(changes, mostRows) {
		cell := func(value *float64) string {
			if value == nil {
				return "-"
			}
			return inUnit(*value, f.Unit)
		}
		change := "-"
		if f.A != nil && f.B != nil && *f.A > 0 {
			change = points(*f.B / *f.A - 1) + "%"
		}
		trials := fmt.Sprintf("%d and %d", f.TrialsA, f.TrialsB)
		table.Rows = append(table.Rows, []string{f.Name, string(f.Standing), cell(f.A), cell(f.B), change, cell(f.MeanA), cell(f.MeanB), trials})
	}
	p.Add(page.Heading("Figures"), table)
	noteRest(p, len(changes)-mostRows, "figure")
}

// points writes a difference of two rates in percentage points, with its sign.
func points(difference float64) string {
	if difference < 0 {
		return "-" + strings.TrimSuffix(metrics.Percent(-difference), "%")
	}
	return "+" + strings.TrimSuffix(metrics.Percent(difference), "%")
}
