package metrics

import (
	"math"
	"slices"
)

// Recorded sets what really happened, as a scenario states it, beside the median of the simulated trials.
type Recorded struct {
	// Name is the figure's Path.
	Name string  `json:"name"`
	Real float64 `json:"real"`
	// Simulated is nil if no trial measured the figure.
	Simulated *float64 `json:"simulated"`
	// SimulatedRange is the 5th and the 95th percentile of the trials. What really happened is one trial too.
	SimulatedRange [2]float64 `json:"simulatedRange,omitzero"`
	Unit           Unit       `json:"unit,omitempty"`
	// Fitted means that the scenario was made to match the figure, so that their agreement shows nothing.
	Fitted bool `json:"fitted,omitempty"`
}

// Path names a metric in one word, as in "waitP95", "queues.team-a.waitP95" or "loads.main.p50Ms".
func (m Metric) Path() string {
	switch m.Scope {
	case ScopeTrial:
		return m.Name
	case ScopePriority:
		return "priorities." + m.Subject + "." + m.Name
	default:
		return string(m.Scope) + "s." + m.Subject + "." + m.Name
	}
}

// Error is (Simulated - Real) / Real. It is not known where nothing was simulated, or only Real is 0.
func (r Recorded) Error() (share float64, known bool) {
	if r.Simulated == nil {
		return 0, false
	}
	if *r.Simulated == r.Real {
		return 0, true
	}
	share = (*r.Simulated - r.Real) / r.Real
	return share, !math.IsInf(share, 0)
}

// Gap is the difference as a share of the greater figure. Below what a source resolves, there is none.
func (r Recorded) Gap() float64 {
	if r.Simulated == nil {
		return 1
	}
	difference := math.Abs(*r.Simulated - r.Real)
	resolved := map[Unit]float64{Seconds: 1, Milliseconds: 1, Fraction: 0.005}
	if difference <= resolved[r.Unit] {
		return 0
	}
	return difference / max(*r.Simulated, r.Real)
}

// SetBeside gives a simulated result the recorded figures, each with its own median.
func (r *Result) SetBeside(recorded []Recorded) {
	r.Recorded = slices.Clone(recorded)
	for i := range r.Recorded {
		beside := &r.Recorded[i]
		found := slices.IndexFunc(r.Figures, func(f Figure) bool { return f.Path() == beside.Name })
		beside.Simulated = nil
		if found >= 0 {
			figure := r.Figures[found]
			beside.Simulated, beside.SimulatedRange, beside.Unit = &figure.Median, [2]float64{figure.P5, figure.P95}, figure.Unit
		}
	}
}
