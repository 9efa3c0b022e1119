package reports

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// addSensitivity leads with the assumptions that decide the verdict. It adds nothing unless that was asked.
func addSensitivity(p *page.Page, assumptions []metrics.Assumption) {
	if !slices.ContainsFunc(assumptions, func(a metrics.Assumption) bool { return a.Sensitivity != nil }) {
		return
	}
	var (
		deciding, untested page.List
		harmless, byChance []string
		atEdge             bool
		trials             int
	)
	for _, a := range assumptions {
		s := a.Sensitivity
		if s == nil {
			continue
		}
		atEdge, trials = atEdge || s.AtEdge, max(trials, s.RunTrials)
		switch {
		case a.Decides == nil:
			untested = append(untested, joinPresent("; ", a.Name+": "+s.Untested, s.Settle))
		case *a.Decides:
			deciding = append(deciding, fmt.Sprintf("%s: %s. To settle it, %s.", a, turnsOf(s.Ways), s.Settle))
		case slices.ContainsFunc(s.Ways, func(w metrics.Way) bool { return w.ByChance }):
			byChance = append(byChance, a.Name)
		default:
			harmless = append(harmless, joinPresent(" ", a.Name, waysOf(s.Ways)))
		}
	}
	switch {
	case len(deciding) > 0:
		p.Add(page.Paragraph("These defaults decide the verdict, so measure them first:"), deciding)
	case len(harmless)+len(byChance) > 0:
		p.Add(page.Paragraph("No default that was tested turns the verdict of the run's " + diagnose.Counted(trials, "trial") + " by itself."))
	}
	if atEdge {
		p.Add(page.Paragraph("The verdict is at the edge: chance alone may turn it, so run more --trials."))
	}
	if len(byChance) > 0 {
		names := strings.Join(byChance, ", ")
		p.Add(page.Paragraph("These turned it on the run's seeds, but are not shown to move the rate: " + names + "."))
	}
	if len(harmless) > 0 {
		names := strings.Join(slices.Compact(harmless), ", ")
		p.Add(page.Paragraph("These leave it as it is, halved or doubled unless said otherwise: " + names + "."))
	}
	if len(untested) > 0 {
		p.Add(page.Paragraph("These are untested, and may decide it too:"), untested)
	}
	p.Add(page.Paragraph("All that was assumed:"))
}

func turnsOf(ways []metrics.Way) string {
	var turns []string
	for _, w := range ways {
		if w.Turns {
			turns = append(turns, fmt.Sprintf("%s, the verdict is %q, and %s", w.Way, w.Verdict, rateOf(w.Trials, "trial")))
		}
	}
	return strings.Join(turns, "; ")
}

// waysOf names the other choices that were tried. An amount's go without saying.
func waysOf(ways []metrics.Way) string {
	var names []string
	for _, w := range ways {
		names = append(names, w.Way)
	}
	if slices.Equal(names, []string{metrics.Halved, metrics.Doubled}) {
		return ""
	}
	return "(" + strings.Join(names, ", or ") + ")"
}
