package sim_test

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func TestScaleUpStuck(t *testing.T) {
	const path = "../scenarios/scale-up-stuck.yaml"
	result, err := sim.Run(t.Context(), path, sim.Options{Trials: 20})
	if err != nil {
		t.Fatal(err)
	}
	if result.Verdict.Status != metrics.Fails || result.Trials.Failed != 20 || len(result.Causes) != 1 {
		t.Fatalf("got %+v with causes %+v, want 20 failures of one cause", result.Trials, result.Causes)
	}
	cause := result.Causes[0]
	wantInOrder(t, cause.Cause, "expected at least 2 worker pods", "removed the idle running worker", "was Pending", "2 nodes lack memory (needs 5G), 3 are tainted", "1 is cordoned")
	wantInOrder(t, cause.Quote, "0/6 nodes are available: 1 node(s) were unschedulable, 2 Insufficient memory, 3 node(s) had untolerated taint")

	result, err = sim.Run(t.Context(), path, sim.Options{Trials: 20, Params: map[string]string{"nodeMemory": "16G"}})
	if err != nil || result.Verdict.Status != metrics.Holds {
		t.Errorf("with room for the worker: %+v, %v", result, err)
	}
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		_, rest, found = strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q lacks %q, or has it too early", text, part)
		}
	}
}
