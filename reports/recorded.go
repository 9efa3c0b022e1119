package reports

import (
	"fmt"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func addRecorded(p *page.Page, recorded []metrics.Recorded) {
	if len(recorded) == 0 {
		return
	}
	table := page.Table{Header: []string{"Figure", "Recorded", "Simulated", "Difference", "Range of trials"}, Words: 1}
	for _, r := range first(recorded, mostRows) {
		name, off, spread := r.Name, absent, absent
		if low, high := inUnit(r.SimulatedRange[0], r.Unit), inUnit(r.SimulatedRange[1], r.Unit); low != high {
			spread = low + " to " + high
		}
		if r.Fitted {
			name += " (fitted to)"
		}
		if share, known := r.Error(); known {
			off = fmt.Sprintf("%+.0f%%", 100*share)
		}
		table.Rows = append(table.Rows, []string{name, inUnit(r.Real, r.Unit), ifMeasured(r.Simulated, r.Unit), off, spread})
	}
	p.Add(page.Heading("Beside what really happened"), table)
	noteRest(p, len(recorded)-mostRows, "figure")
	p.Verdict.Lines = append(p.Verdict.Lines, furthestOff(recorded)...)
}

// furthestOff keeps a replay that holds from passing for one that is right.
func furthestOff(recorded []metrics.Recorded) []string {
	const worthSaying = 0.2
	var furthest metrics.Recorded
	most := worthSaying
	for _, r := range recorded {
		if gap := r.Gap(); gap > most {
			furthest, most = r, gap
		}
	}
	if furthest.Name == "" {
		return nil
	}
	return []string{fmt.Sprintf("This is not as it was recorded: %s was %s, and here it is %s.",
		furthest.Name, inUnit(furthest.Real, furthest.Unit), ifMeasured(furthest.Simulated, furthest.Unit))}
}
