package survive

import (
	"slices"

	"github.com/raysim/raysim/internal/spec"
)

// Failure is something to mend.
type Failure struct {
	Name string
	// Trials is how many it takes to see it again, from the search's seed.
	Trials int
	// In adds the fault and its expectations to a setup.
	In func(setup *spec.Scenario) (*spec.Scenario, error)
}

// Failures has what fails without a fault, and then the worst fault for each root cause.
func (s *Search) Failures() (failures []Failure) {
	add := func(name string, beside bool, steps []string) {
		in := func(setup *spec.Scenario) (*spec.Scenario, error) {
			return setup.Inserting(place(setup, beside), beside, steps)
		}
		failures = append(failures, Failure{Name: name, Trials: max(s.trials, mostScouted), In: in})
	}
	if s.unsteady() {
		p := &probe{}
		s.await(p, s.neverReady)
		add("the setup without any fault", false, p.texts())
	}
	var roots []string
	for _, r := range s.fatal() {
		if !slices.Contains(roots, r.example.root) {
			roots = append(roots, r.example.root)
			add(r.name, s.beside, r.example.probe.texts())
		}
	}
	return failures
}
