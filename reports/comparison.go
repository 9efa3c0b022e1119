package reports

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func comparisonPage(c *metrics.Comparison) *page.Page {
	if c.Base != nil {
		return basePage(c)
	}
	p := &page.Page{Title: "B against A", Verdict: comparisonVerdict(c)}
	if len(c.Figures) > 0 {
		p.Add(page.Heading("Figures"), changeTable(first(byStanding(c.Figures), mostRows)))
		noteRest(p, len(c.Figures)-mostRows, "figure")
	}
	p.Add(page.Heading("Rates"), page.Table{Header: rateHeader, Words: 1, Rows: [][]string{rateRow("A", c.A), rateRow("B", c.B)}})
	addList(p, "Warnings", c.Warnings, mostCauses, "warning")
	return p
}

var rateHeader = []string{"Side", "Failed", "Rate", "95% interval"}

func rateRow(side string, t metrics.Trials) []string {
	return []string{side, fmt.Sprintf("%d/%d", t.Failed, t.Total), metrics.Percent(t.Rate), between(t.Interval)}
}

func comparisonVerdict(c *metrics.Comparison) page.Verdict {
	var v page.Verdict
	pValue := "p = " + strconv.FormatFloat(c.PValue, 'g', 3, 64)
	if c.PValue < 0.01 {
		pValue = "p = " + strconv.FormatFloat(c.PValue, 'g', 2, 64)
	}
	switch c.RateVerdict {
	case metrics.Worse:
		v = page.Verdict{Tone: page.Bad, Word: "Worse", Headline: "B fails more often than A"}
	case metrics.Better:
		v = page.Verdict{Tone: page.Good, Word: "Better", Headline: "B fails less often than A"}
	default:
		v = page.Verdict{Tone: page.Unclear, Word: "Undecided", Headline: "B is not shown to be worse than A"}
	}
	test := "Fisher's exact test"
	if c.Pairs != nil {
		test = "McNemar's exact test"
	}
	v.Headline += " (" + pValue + ", " + test + ")"
	v.Lines = []string{
		fmt.Sprintf("B less A is %s points; the 95%% interval is %s to %s.",
			points(c.Difference), points(c.Interval[0]), points(c.Interval[1])),
	}
	// On the same seeds, equal rates are no sign of too few runs.
	if c.RateVerdict == metrics.Undecided && (c.Base == nil || c.Difference != 0) {
		v.Lines = append(v.Lines, fmt.Sprintf(
			"The runs are too few to tell the rates apart. "+
				"About %d on each side would show a true difference of %s points four times in five.",
			c.RunsNeeded, points(c.Detectable)))
	}
	if len(c.Figures) > 0 {
		return verdictWithFigures(c, pValue, v)
	}
	return v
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
		lines = append(lines, fmt.Sprintf("Within the tolerance of %s, or better: %s.", tolerance, diagnose.Counted(n, "figure")))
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

func byStanding(changes []metrics.Change) []metrics.Change {
	return slices.SortedStableFunc(slices.Values(changes), func(a, b metrics.Change) int {
		return slices.Index(standings, a.Standing) - slices.Index(standings, b.Standing)
	})
}

func changeTable(changes []metrics.Change) page.Table {
	table := page.Table{Header: []string{"Figure", "Standing", "Median A", "Median B", "Change", "Mean A", "Mean B", "Trials"}, Words: 2}
	for _, f := range changes {
		cell := func(value *float64) string { return ifMeasured(value, f.Unit) }
		change := absent
		if f.A != nil && f.B != nil && *f.A > 0 {
			change = points(*f.B / *f.A - 1) + "%"
		}
		trials := fmt.Sprintf("%d and %d", f.TrialsA, f.TrialsB)
		table.Rows = append(table.Rows, []string{f.Name, string(f.Standing), cell(f.A), cell(f.B), change, cell(f.MeanA), cell(f.MeanB), trials})
	}
	return table
}

// points writes a difference of two rates in percentage points, with its sign.
func points(difference float64) string {
	if difference < 0 {
		return "-" + strings.TrimSuffix(metrics.Percent(-difference), "%")
	}
	return "+" + strings.TrimSuffix(metrics.Percent(difference), "%")
}
