package reports

import (
	"fmt"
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
	switch c.Verdict {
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
	if c.Verdict == metrics.Undecided {
		v.Lines = append(v.Lines, fmt.Sprintf("The runs are too few to tell the rates apart. About %d on each side would show a true difference of %s points four times in five.",
			c.RunsNeeded, points(c.Detectable)))
	}
	table := page.Table{Header: []string{"Side", "Failed", "Rate", "95% interval"}, Words: 1}
	for i, side := range []metrics.Trials{c.A, c.B} {
		table.Rows = append(table.Rows, []string{"AB"[i : i+1], fmt.Sprintf("%d/%d", side.Failed, side.Total), metrics.Percent(side.Rate), between(side.Interval)})
	}
	p.Add(page.Heading("Rates"), table)
	return p
}

// points writes a difference of two rates in percentage points, with its sign.
func points(difference float64) string {
	if difference < 0 {
		return "-" + strings.TrimSuffix(metrics.Percent(-difference), "%")
	}
	return "+" + strings.TrimSuffix(metrics.Percent(difference), "%")
}
