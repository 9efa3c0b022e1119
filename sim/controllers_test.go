package sim_test

import (
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// TestControllers plays the stories in testdata/controllers. A file with a dot in its name is a manifest for them.
// A story holds, unless it begins with lines "# cause: TEXT", each a part of why every trial of it fails.
func TestControllers(t *testing.T) {
	archives, _ := filepath.Glob("testdata/controllers/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no stories")
	}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := fstest.MapFS{}
		for _, file := range archive.Files {
			files[file.Name] = &fstest.MapFile{Data: file.Data}
		}
		for _, story := range archive.Files {
			if strings.Contains(story.Name, ".") {
				continue
			}
			t.Run(story.Name, func(t *testing.T) {
				t.Parallel()
				plan, target := open(t, append([]byte("apiVersion: raysim/v1\nkind: Scenario\n"), story.Data...), files)
				result, err := trial.Run(t.Context(), plan, target, trial.Options{Seed: 1, Trials: 5})
				if err != nil {
					t.Fatal(err)
				}
				var parts []string
				for line := range strings.Lines(string(story.Data)) {
					if part, ok := strings.CutPrefix(strings.TrimSpace(line), "# cause: "); ok {
						parts = append(parts, part)
					}
				}
				wantCause(t, result, parts...)
			})
		}
	}
}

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
