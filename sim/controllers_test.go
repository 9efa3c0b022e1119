package sim_test

import (
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// wantCause wants every trial to fail with all the parts in its cause or, with none, to pass.
func wantCause(t *testing.T, result *metrics.Result, parts ...string) {
	t.Helper()
	if len(parts) == 0 && len(result.Causes) > 0 || len(parts) > 0 && (result.Trials.Rate != 1 || result.Trials.Broken > 0) {
		t.Fatalf("%+v: %+v", result.Trials, result.Causes)
	}
	for _, cause := range result.Causes {
		for _, part := range parts {
			if !strings.Contains(cause.Cause+"\n"+cause.Quote, part) {
				t.Errorf("the cause lacks %q: %s\n%s", part, cause.Cause, cause.Quote)
			}
		}
	}
}

func TestGangScenariosBlameTheStaleGroupAndHoldOnceMended(t *testing.T) {
	for _, name := range []string{"gang-scale-down", "gang-scale-up", "gang-suspend"} {
		for mended, cause := range map[string][]string{"false": {"minMember is stale"}, "true": nil} {
			result, err := sim.Run(t.Context(), "../scenarios/"+name+".yaml", sim.Options{Trials: 50, Params: map[string]string{"mended": mended}})
			if err != nil {
				t.Fatal(err)
			}
			wantCause(t, result, cause...)
		}
	}
}

func TestScaleDownFlakesWithinItsLimitAndEachFailureReplays(t *testing.T) {
	const path = "../scenarios/scale-down.yaml"
	result, err := sim.Run(t.Context(), path, sim.Options{})
	if err != nil || result.Verdict.Status != metrics.Holds || result.Trials.Failed == 0 || !strings.Contains(result.Causes[0].Cause, "nodes lack memory (needs 8Gi, most free") {
		t.Fatalf("%v: %+v", err, result)
	}
	for _, cause := range result.Causes {
		again, err := sim.Run(t.Context(), path, sim.Options{Trials: 1, Seed: cause.Seeds[0]})
		if err != nil || len(again.Causes) != 1 || again.Causes[0].Cause != cause.Cause {
			t.Errorf("seed %d gave %q, and its replay %v %+v", cause.Seeds[0], cause.Cause, err, again)
		}
	}
}
