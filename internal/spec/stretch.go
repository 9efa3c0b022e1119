package spec

import "time"

// WithLaterDeadlines returns the scenario with more time for each expectation that only has to become true.
func (s Scenario) WithLaterDeadlines(factor int) *Scenario {
	steps := make([]*Step, len(s.Steps))
	for i, step := range s.Steps {
		steps[i] = step
		if e, ok := step.Action.(*Expect); ok && e.For == 0 && len(step.uses) == 0 {
			later := *e
			later.Within = max(e.Within, min(time.Duration(factor)*min(e.Within, MaxElapsed), MaxElapsed/time.Duration(len(steps))))
			steps[i] = step.with(&later)
		}
	}
	s.Steps = steps
	return &s
}
