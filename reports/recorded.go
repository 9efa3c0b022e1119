package reports

import (
	"fmt"
	"math"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

func addRecorded(p *page.Page, recorded []metrics.Recorded) {
	if len(recorded) == 0 {
		return
	}
	table := page.Table{Header: []string{"Figure", "Recorded", "Simulated", "Difference"}, Words: 1}
	for _, r := range first(recorded, mostRows) {
		name, off := r.Name, absent
		if r.Fitted {
			name += " (fitted to)"
		}
		if share, known := r.Error(); known {
			off = fmt.Sprintf("%+.0f%%", 100*share)
		}
		table.Rows = append(table.Rows, []string{name, inUnit(r.Real, r.Unit), ifMeasured(r.Simulated, r.Unit), off})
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
		if gap := gapOf(r); gap > most {
			furthest, most = r, gap
		}
	}
	if furthest.Name == "" {
		return nil
	}
	return []string{fmt.Sprintf("This is not as it was recorded: %s was %s, and here it is %s.",
		furthest.Name, inUnit(furthest.Real, furthest.Unit), ifMeasured(furthest.Simulated, furthest.Unit))}
}

// gapOf is the difference as a share of the greater figure. Below what a source resolves, there is none.
func gapOf(r metrics.Recorded) float64 {
	if r.Simulated == nil {
		return 1
	}
	difference := math.Abs(*r.Simulated - r.Real)
	resolved := map[metrics.Unit]float64{metrics.Seconds: 1, metrics.Milliseconds: 1, metrics.Fraction: 0.005}
	if difference <= resolved[r.Unit] {
		return 0
	}
	return difference / max(*r.Simulated, r.Real)
}
