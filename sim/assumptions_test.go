package sim_test

import (
	"slices"
	"testing"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// Each assumption is taken from the first story that makes it.
func TestEveryAssumptionOfAStoryIsVariedOrSaidNotToBe(t *testing.T) {
	assumed := func(plan *trial.Plan, target trial.Target) []metrics.Assumption {
		result, err := trial.Run(t.Context(), plan, target, trial.Options{Seed: 1, Trials: 1})
		if err != nil {
			t.Fatal(err)
		}
		return result.Assumptions
	}
	unknown, seen := sim.Doubt(metrics.Assumption{}, &spec.Scenario{}), map[string]bool{}
	for _, path := range archives(t) {
		archive, files := readArchive(t, path)
		for _, file := range archive.Files {
			if !isStory(file) {
				continue
			}
			plan, target := story{file.Name, file.Data, files}.open(t)
			before := assumed(plan, target)
			for _, a := range before {
				if seen[a.Name] {
					continue
				}
				seen[a.Name] = true
				doubt := sim.Doubt(a, plan.Scenario)
				if doubt.Untested == unknown.Untested || (doubt.Untested == "") == (len(doubt.Variants) == 0) {
					t.Errorf("%s: no model has variants of %s, or says why not", file.Name, a.Name)
				}
				for _, variant := range doubt.Variants {
					scenario, err := variant.Make(plan.Scenario)
					if err != nil {
						t.Fatal(err)
					}
					varied, errPlan := trial.NewPlan(scenario)
					other, errTarget := sim.NewTarget(scenario)
					if errPlan != nil || errTarget != nil || slices.Contains(assumed(varied, other), a) {
						t.Errorf("%s: %s, %s, is still assumed (%v, %v)", file.Name, a.Name, variant.Way, errPlan, errTarget)
					}
				}
				if !slices.Equal(assumed(plan, target), before) {
					t.Errorf("%s: a variant of %s has changed the scenario itself", file.Name, a.Name)
				}
			}
		}
	}
}
