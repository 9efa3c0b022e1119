package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
)

// TestAGreenIsEarned plays each scenario of the archives with the command in "# do:", or else with run.
func TestAGreenIsEarned(t *testing.T) {
	for _, archive := range []string{"earned.txtar", "fields.txtar", "llm.txtar"} {
		t.Run(archive, func(t *testing.T) {
			for _, file := range enter(t, archive) {
				if strings.Contains(file.Name, ".") {
					continue
				}
				t.Run(file.Name, func(t *testing.T) {
					exit, err := strconv.Atoi(cmp.Or(directives(file, "# exit: ")...))
					if err != nil {
						t.Fatal(err)
					}
					stdout, stderr := mustExit(t, exitCode(exit), "", cmp.Or(cmp.Or(directives(file, "# do: ")...), "run")+" "+file.Name)
					mustHold(t, stdout+stderr, directives(file, "# want: ")...)
					for _, text := range directives(file, "# never: ") {
						if strings.Contains(stdout+stderr, text) {
							t.Errorf("%q is in:\n%s%s", text, stdout, stderr)
						}
					}
				})
			}
		})
	}
}

func TestARunListsWhatItAssumedAndNothingElse(t *testing.T) {
	enter(t, "earned.txtar")
	const (
		pool    = "nodePools: [{name: n, resources: {cpu: 16, memory: 64Gi}}]"
		fast    = "nodePools: [{name: n, resources: {cpu: 16, memory: 64Gi}, speed: 1}]"
		job     = "steps: [{apply: job.yaml}, {wait: 5m}]"
		serve   = "steps: [{apply: service.yaml}, {wait: 5m}, {load: {service: web, rate: 5, duration: 2s}}]"
		loss    = ", {wait: 5m}, {delete: {kind: Pod, selector: ray.io/node-type=worker}}, {wait: 5m}]"
		stated  = "{apply: rayjob.yaml, set: {metadata.annotations: {raysim/on-worker-loss: restart}}}"
		mounted = "{apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: i}], volumes: [{name: v, persistentVolumeClaim: {claimName: c}}]}}"
	)
	for scenario, want := range map[string]string{
		"steps: [{wait: 1m}]": "",
		"environment: {timing: instant, " + pool + "}\n" + job: "",
		"environment: {" + pool + "}\n" + job: "timing.apiCall timing.containerStart timing.imagePull timing.podSandbox " +
			"timing.schedulingAttempt timing.watch",
		"environment: {timing: {imagePull: 9s, apiCall: {uniform: [2ms, 8ms]}}, " + pool + "}\n" + job: "timing.containerStart timing.podSandbox " +
			"timing.schedulingAttempt timing.watch",
		"environment: {timing: instant, " + pool + "}\n" + serve:                                              "nodePools.n.speed serve.costs serve.handlers.Model",
		"environment: {timing: instant, " + fast + ", serve: {costs: none, handlers: {Model: {}}}}\n" + serve: "",
		"environment: {timing: instant, " + pool + "}\nsteps: [{apply: service.yaml}, {wait: 5m}]":            "serve.handlers.Model",
		"environment: {timing: instant}\nsteps: [{apply: " + mounted + "}]":                                   "spec.volumes[0].persistentVolumeClaim",
		"environment: {timing: instant, " + pool + "}\nsteps: [{apply: rayjob.yaml}, {wait: 5m}]":             "",
		"environment: {timing: instant, " + pool + "}\nsteps: [{apply: rayjob.yaml}" + loss:                   "raysim/on-worker-loss",
		"environment: {timing: instant, " + pool + "}\nsteps: [" + stated + loss:                              "",
	} {
		stdout, _ := mustExit(t, exitHolds, scenarioHead+scenario, "run - -o json")
		var names []string
		for _, a := range decoded[metrics.Result](t, stdout).Assumptions {
			names = append(names, a.Name)
			if a.Value == "" {
				t.Errorf("%s has no value", a.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s\nassumed %q, want %q", scenario, got, want)
		}
	}
}

func TestTheShippedGateReadsItsManifest(t *testing.T) {
	scenario, manifest := contentOf(t, "../../scenarios/serve-gate.yaml"), contentOf(t, "../../scenarios/manifests/search-service.yaml")
	t.Chdir(t.TempDir())
	_, stderr := mustExit(t, exitHolds, "", "run scenarios/serve-gate.yaml --trials 1")
	mustHold(t, stderr, "this is the shipped scenario, with its own manifests")
	save(t, "gate.yaml", strings.Replace(scenario, "manifests/", "", 1))
	save(t, "search-service.yaml", manifest)
	mustExit(t, exitHolds, "", "run gate.yaml")

	save(t, "search-service.yaml", strings.Replace(manifest, "max_ongoing_requests: 8", "max_ongoing_requests: 1", 1))
	stdout, _ := mustExit(t, exitFails, "", "run gate.yaml -o json")
	if rps := decoded[metrics.Result](t, stdout).Loads["main"].RPS; rps < 30 || rps > 40 {
		t.Errorf("four replicas of one request of 100 ms each gave %v requests/s", rps)
	}
	stdout, _ = mustExit(t, exitHolds, "", "tune gate.yaml --vary max_ongoing_requests=1,8 --trials 35 -o json")
	study := decoded[metrics.Study](t, stdout)
	current := slices.IndexFunc(study.Candidates, func(c metrics.Candidate) bool { return c.Current })
	if study.Best.Params["max_ongoing_requests"] != "8" || current != 0 || study.Candidates[1].Current {
		t.Errorf("the best is %v, and candidate %d is the current one", study.Best.Params, current)
	}
}
