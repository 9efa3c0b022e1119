package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

func TestALoadOnAURLNeedsNoCluster(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	scenario := scenarioHead + `name: s
steps:
- load: {url: "` + server.URL + `", rate: 10, background: true}
- expect: {that: loads.main.total.errors > 0, within: 2m}
- expect: loads.main.total.errors == 0`
	stdout, _ := mustExit(t, exitFails, scenario, "run - --target cluster --max-load-lag 1h --allow-host a.test --allow-host b.test")
	mustHold(t, stdout, "HTTP 404", "--allow-host=a.test,b.test")
	for flags, says := range map[string]string{
		"--target cluster --max-load-rate 5":   "raise --max-load-rate",
		"--target cluster --max-load-rate NaN": "finite and above 0",
		"--target sim":                         "--target cluster",
	} {
		_, stderr := mustExit(t, exitBadInput, scenario, "run - "+flags)
		mustHold(t, stderr, says)
	}
}

func TestCalibrateClosesTheGapThatDiffShows(t *testing.T) {
	t.Chdir(t.TempDir())
	scenario := scenarioHead + `name: s
environment:
  timing: TIMING
  nodePools: [{name: node, resources: {cpu: 1}}]
steps:
- apply: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: c, image: i}]}}
- expect: {name: started, that: pods.running == 1, within: 1h}`
	for name, timing := range map[string]string{"real": "{imagePull: 100s}", "guess": "{imagePull: 10s}", "fitted": "profile.yaml"} {
		save(t, name+".yaml", strings.Replace(scenario, "TIMING", timing, 1))
	}
	mustExit(t, exitHolds, "", "run real.yaml --trials 5 -o json=real.json")
	guess, _ := mustExit(t, exitHolds, "", "run guess.yaml --trials 5 -o json")
	stdout, _ := mustExit(t, exitFails, guess, "diff - real.json --max-error 10%")
	mustHold(t, stdout, "DIFFER", "step started", "not run on the same input")

	stdout, _ = mustExit(t, exitHolds, "", "calibrate guess.yaml real.json --out profile.yaml -o json=report.json")
	mustHold(t, stdout, "NEARER", "2 real trials", "timing.imagePull")
	if c := decoded[metrics.Calibration](t, contentOf(t, "report.json")); c.Fitted != 3 || *c.After.MeanError > 0.1 {
		t.Errorf("got %s", stdout)
	}
	fitted, _ := mustExit(t, exitHolds, "", "run fitted.yaml --trials 20 -o json")
	mustExit(t, exitHolds, fitted, "diff - real.json --max-error 10%")

	for line, says := range map[string]string{
		"calibrate guess.yaml real.json":             "out",
		"calibrate guess.yaml real.json --out no/p":  "does not exist",
		"calibrate guess.yaml guess.yaml --out p":    "not JSON",
		"diff real.json real.json --max-error loads": "--max-error",
	} {
		_, stderr := mustExit(t, exitBadInput, "", line)
		mustHold(t, stderr, says)
	}
}
