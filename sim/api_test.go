package sim_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

var apiFiles = fstest.MapFS{
	"node.yaml": {Data: []byte("{apiVersion: v1, kind: Node, metadata: {name: small}, status: {allocatable: {cpu: 1}}}")},
	"pod.yaml": {Data: []byte("{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: " +
		"[{name: c, image: i, env: [{name: API_TOKEN, value: hunter2-hunter2}], resources: {requests: {cpu: 2}}}]}}")},
	"old.yaml": {Data: []byte("kubernetes: {version: '1.22'}")},
	"stuck.yaml": {
		Data: []byte("{apiVersion: raysim/v1, kind: Scenario, steps: [{apply: [node.yaml, pod.yaml]}, {expect: pods.running == 1}]}"),
	},
	"typo.yaml": {Data: []byte("apiVersion: raysim/v1\nkind: Scenario\nsteps:\n- apply: pod.yaml\n- wiat: 1s\n")},
	"leak.yaml": {Data: []byte("apiVersion: raysim/v1\nkind: Scenario\nsteps:\n- apply: pod.yaml\n- wait: hunter2-hunter2\n")},
}

func TestRunReadsAnFSAndKeepsDetailsOnRequest(t *testing.T) {
	for _, details := range []bool{false, true} {
		result, err := sim.Run(t.Context(), "stuck.yaml", sim.Options{FS: apiFiles, Details: details})
		if err != nil || result.Verdict.Status != metrics.Fails || (len(result.Details) > 0) != details {
			t.Errorf("with Details %v: %v %+v", details, err, result)
		}
	}
}

func TestBadInputIsAnInputError(t *testing.T) {
	_, err := sim.Run(t.Context(), "typo.yaml", sim.Options{FS: apiFiles})
	want := sim.InputError{File: "typo.yaml", Line: 5, Cause: `"wiat" is not a step`, Mend: `did you mean "wait"?`}
	if got, ok := errors.AsType[*sim.InputError](err); !ok || *got != want {
		t.Errorf("got %#v, want %#v", err, want)
	}
	_, err = sim.Run(t.Context(), "leak.yaml", sim.Options{FS: apiFiles})
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v, want an error without the secret", err)
	}
	for _, paths := range [][]string{nil, {"none.yaml"}, {"-"}} {
		_, err := sim.Lint(paths, sim.ReviewOptions{FS: apiFiles})
		if _, ok := errors.AsType[*sim.InputError](err); !ok {
			t.Errorf("Lint(%q) gave %#v", paths, err)
		}
	}
}

func TestExplainAndLint(t *testing.T) {
	paths, opts := []string{"node.yaml", "pod.yaml"}, sim.ReviewOptions{FS: apiFiles, Env: "old.yaml"}
	explained, explainErr := sim.Explain(t.Context(), paths, opts)
	linted, lintErr := sim.Lint(paths, opts)
	if explainErr != nil || lintErr != nil {
		t.Fatal(explainErr, lintErr)
	}
	for _, review := range []*metrics.Review{explained, linted} {
		for _, want := range []string{"cpu", "version 1.22.0 is not modelled"} {
			says := slices.ContainsFunc(review.Findings, func(f metrics.Finding) bool { return strings.Contains(f.Message, want) })
			if !says || review.Verdict.Status != metrics.Fails {
				t.Errorf("want a failure that says %q: %+v", want, review)
			}
		}
	}
}
