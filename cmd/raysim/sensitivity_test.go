package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func doubted(t *testing.T, ctx context.Context, line string) metrics.Result {
	t.Helper()
	var out, errs strings.Builder
	exit := execute(ctx, strings.Fields("run --sensitivity -o json "+line), nil, &out, &errs)
	if exit == exitBadInput {
		t.Fatal(&errs)
	}
	return decoded[metrics.Result](t, out.String())
}

func TestSensitivityNamesWhatDecides(t *testing.T) {
	for _, file := range enter(t, "sensitivity.txtar") {
		want := slices.Concat(directives(file, "# decides: "), directives(file, "# untested: "))
		if len(want) == 0 {
			continue
		}
		t.Run(file.Name, func(t *testing.T) {
			var got []string
			result := doubted(t, t.Context(), file.Name)
			for _, a := range result.Assumptions {
				turning := slices.DeleteFunc(a.Sensitivity.Ways, func(w metrics.Way) bool { return !w.Turns })
				for _, way := range turning {
					got = append(got, a.Name+" "+way.Way)
				}
				if a.Decides == nil {
					got = append(got, a.Name)
				}
				if (a.Decides == nil) != (a.Sensitivity.Untested != "") || a.Decides != nil && *a.Decides != (len(turning) > 0) {
					t.Errorf("%s has decides %v with %+v", a.Name, a.Decides, a.Sensitivity)
				}
			}
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
				t.Errorf("got %q, want %q; the run: %+v %+v", got, want, result.Verdict, result.Causes)
			}
		})
	}
}

func TestLuckAtTheEdgeIsBlamedOnNoDefault(t *testing.T) {
	const runs = 3
	enter(t, "sensitivity.txtar")
	blamed, lucky := 0, 0
	for seed := range runs {
		for _, a := range doubted(t, t.Context(), fmt.Sprint("edge --seed ", seed)).Assumptions {
			if *a.Decides {
				blamed++
			}
			if slices.ContainsFunc(a.Sensitivity.Ways, func(w metrics.Way) bool { return w.ByChance }) && a.Sensitivity.AtEdge {
				lucky++
			}
		}
	}
	if blamed > 1 || lucky < runs {
		t.Errorf("%d defaults are blamed, and %d said to turn the verdict by chance", blamed, lucky)
	}
}

func TestReportsLeadWithWhatDecides(t *testing.T) {
	enter(t, "sensitivity.txtar")
	for _, format := range []string{"text", "markdown", "html"} {
		out, _ := mustExit(t, exitHolds, "", "run pull --sensitivity -o json=tested.json -o "+format)
		_, section, _ := strings.Cut(out, "What the figures rest on")
		lead, _, _ := strings.Cut(section, "These leave it")
		mustHold(t, lead, "timing.imagePull = median 20s", "doubled", "of 40 trials failed", "state environment.timing.imagePull")
	}
	out, _ := mustExit(t, exitHolds, "", "run unknowns --sensitivity")
	mustHold(t, out, "These are untested", "state environment.serve.handlers.Model")
	_, errs := mustExit(t, exitBadInput, "", "run pull --sensitivity --target lab")
	mustHold(t, errs, "the simulator's defaults")

	mustExit(t, exitHolds, "", "run pull -o json=plain.json")
	mustExit(t, exitHolds, "", "run pull --seed 2 --trials 200 -o json=other.json")
	for files, kept := range map[string]bool{
		"tested.json": true, "plain.json tested.json": true, "tested.json other.json": false, "tested.json --max-flake-rate 60%": false,
	} {
		out, _ := mustExit(t, exitHolds, "", "report -o json "+files)
		once := strings.Count(out, `"timing.imagePull"`) == 1
		if !once || strings.Contains(out, `"decides"`) != kept || strings.Contains(out, "untested") == kept {
			t.Errorf("report %s: want the tests kept: %t\n%s", files, kept, out)
		}
	}
}

func TestAnInterruptedSearchClearsNoDefault(t *testing.T) {
	enter(t, "sensitivity.txtar")
	result := metrics.Result{Run: metrics.Run{Interrupted: true}}
	for questions := 1; result.Interrupted; questions *= 2 {
		ctx, cancel := context.WithCancel(t.Context())
		result = doubted(t, lateContext{ctx, make(chan struct{}, questions), cancel}, "pull --trials 1")
	}
	last := result.Assumptions[len(result.Assumptions)-1]
	if last.Decides != nil || !strings.Contains(last.Sensitivity.Untested, "interrupted") {
		t.Errorf("got %+v with %+v", last, last.Sensitivity)
	}
}
