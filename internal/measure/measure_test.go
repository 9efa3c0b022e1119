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
	settings, err := readSettings("testdata", false)
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range settings {
		if len(s.Runs) == 0 || slices.ContainsFunc(s.Runs, func(f figure) bool { return len(f.Values) != runsOfEach }) {
			t.Errorf("%s lacks runs: make measure", s.name())
		}
	}
	_, table, err := errorsOf(t.Context(), "testdata", true)
	if err != nil {
		t.Fatal(err)
	}
	checktest.WantTable(t, "../../docs/fidelity.md", tableHead, table, *update)
}

// fitTo fits to one time until a pod runs, while another is held out, and is all that another machine has.
func fitTo(t *testing.T, seen, unseen float64) (profile []byte, residual float64) {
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
		"pod.yaml":                   {Data: []byte(scenario)},
		"machines/one/runs/a.yaml":   {Data: fmt.Appendf(nil, runs, true, unseen)},
		"machines/one/runs/b.yaml":   {Data: fmt.Appendf(nil, runs, false, seen)},
		"machines/other/runs/c.yaml": {Data: fmt.Appendf(nil, runs, false, unseen)},
	})
	err = cmp.Or(err, run(t.Context(), folder, "fit"))
	if err != nil {
		t.Fatal(err)
	}
	found, err := missesOf(t.Context(), folder, true, false)
	profile, unread := os.ReadFile(filepath.Join(folder, "machines/one/profile.yaml"))
	if err != nil || unread != nil || len(found) != 4 {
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
		t.Errorf("a setting that is held out, or another machine's, changed the profile from\n%s\nto\n%s", profile, other)
	}
}
