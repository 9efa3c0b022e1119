package sim

import (
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
)

func compileText(t *testing.T, text string) (*trial.Plan, trial.Target) {
	t.Helper()
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml", nil)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	plan, planErr := trial.NewPlan(scenario)
	simulator, targetErr := NewTarget(scenario)
	if planErr != nil || targetErr != nil {
		t.Fatalf("%v %v\n%s", planErr, targetErr, text)
	}
	return plan, simulator
}
