package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/raysim/raysim/internal/check/checktest"
)

var update = flag.Bool("update", false, "rewrite the table of errors in the docs")

func TestTheDocsGiveTheErrorOnWhatIsHeldOut(t *testing.T) {
	settings, err := readSettings("testdata", profileFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range settings {
		if len(s.Runs) == 0 || slices.ContainsFunc(s.Runs, func(f figure) bool { return len(f.Values) != runsOfEach }) {
			t.Errorf("%s lacks runs: make measure", s.name())
		}
	}
	fitted, err := missesOf(t.Context(), "testdata", profileFile, true)
	unfitted, other := missesOf(t.Context(), "testdata", defaultTiming, true)
	if err != nil || other != nil {
		t.Fatal(err, other)
	}
	checktest.WantTable(t, "../../docs/fidelity.md", tableHead, rows(fitted, unfitted), *update)
}

// fitTo fits to one time until a pod runs, while another is held out.
func fitTo(t *testing.T, seen, heldOut float64) (profile []byte, residual float64) {
	t.Helper()
	const (
		scenario = `apiVersion: raysim/v1
kind: Scenario
params: {timing: default}
environment: {timing: "${timing}", nodePools: [{name: node, count: 1, resources: {cpu: 1, memory: 1Gi}}]}
steps:
  - apply: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}]}}
  - expect: {name: up, that: pods.running == 1, within: 10m}
  - expect: {name: was-so-already, that: pods.running == 1, within: 10m}
`
		runs = `{scenario: pod.yaml, heldOut: %t, runs: [
  {scope: step, subject: up, name: time, unit: seconds, values: [%[2]g, %[2]g, %[2]g]},
  {scope: step, subject: was-so-already, name: time, unit: seconds, values: [0, 0, 0]}]}`
	)
	folder := t.TempDir()
	err := os.CopyFS(folder, fstest.MapFS{
		"pod.yaml":    {Data: []byte(scenario)},
		"runs/a.yaml": {Data: fmt.Appendf(nil, runs, true, heldOut)},
		"runs/b.yaml": {Data: fmt.Appendf(nil, runs, false, seen)},
	})
	err = cmp.Or(err, run(t.Context(), folder, "fit"))
	if err != nil {
		t.Fatal(err)
	}
	found, err := missesOf(t.Context(), folder, profileFile, false)
	profile, unread := os.ReadFile(filepath.Join(folder, profileFile))
	if err != nil || unread != nil || len(found) != 2 {
		t.Fatal(found, err, unread)
	}
	return profile, *found[0].Error
}

func TestTheFitFollowsWhatItSeesAndNothingElse(t *testing.T) {
	profile, residual := fitTo(t, 90, 5)
	if math.Abs(residual) > 0.3 {
		t.Errorf("the fit is off by %.0f%% on its own setting", 100*residual)
	}
	other, _ := fitTo(t, 90, 400)
	if !bytes.Equal(profile, other) {
		t.Errorf("a setting that is held out changed the profile from\n%s\nto\n%s", profile, other)
	}
}
