package sim_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func playSteps(t *testing.T, dir, body string, opts sim.Options) *metrics.Result {
	t.Helper()
	path := filepath.Join(dir, "scenario.yaml")
	if err := os.WriteFile(path, []byte("apiVersion: raysim/v1\nkind: Scenario\n"+body), 0o600); err != nil {
		t.Fatal(err)
	}
	return playFile(t, path, opts)
}

func playFile(t *testing.T, path string, opts sim.Options) *metrics.Result {
	t.Helper()
	result, err := sim.Run(t.Context(), path, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// wantEveryCause checks that each trial fails with some text in its cause or, if that is empty, that each passes.
func wantEveryCause(t *testing.T, result *metrics.Result, text string) {
	t.Helper()
	for _, cause := range result.Causes {
		if text == "" || !strings.Contains(cause.Cause, text) {
			t.Errorf("seed %d, %s: %s", cause.Seeds[0], cause.Step, cause.Cause)
		}
	}
	if text != "" && result.Trials.Failed != result.Trials.Total {
		t.Errorf("%d of %d trials failed, want all", result.Trials.Failed, result.Trials.Total)
	}
}

func TestVolcanoSuspendScenario(t *testing.T) {
	const path = "../scenarios/volcano-suspend.yaml"
	wantEveryCause(t, playFile(t, path, sim.Options{Trials: 20}), "PodGroup ray-first-pg of the suspended RayJob first has no pods")
	wantEveryCause(t, playFile(t, path, sim.Options{Trials: 20, Params: map[string]string{"kuberay": "1.7.0"}}), "")
}

func TestGPUProbeLowersTheFlakeRateButNotToZero(t *testing.T) {
	const probePath = "../scenarios/gpu-probe.yaml"
	plain, probed := playFile(t, "../scenarios/gpu-contention.yaml", sim.Options{}), playFile(t, probePath, sim.Options{})
	if probed.Trials.Failed == 0 || probed.Trials.Failed >= plain.Trials.Failed {
		t.Errorf("%d trials failed without the probe, and %d with it", plain.Trials.Failed, probed.Trials.Failed)
	}
	for _, result := range []*metrics.Result{plain, probed} {
		if !slices.ContainsFunc(result.Causes, func(c metrics.Cause) bool {
			return strings.Contains(c.Cause, "pod second is Pending; 1 node lacks nvidia.com/gpu")
		}) {
			t.Errorf("%s: the causes are %v", result.Scenario, result.Causes)
		}
	}
	wantEveryCause(t, playFile(t, probePath, sim.Options{Trials: 5, Params: map[string]string{"runtimeClass": "gpu"}}), `RuntimeClass "gpu" not found`)
}

func TestAfterFaultsEndEverythingThatFitsRuns(t *testing.T) {
	const body = `
environment:
  kubernetes: {version: 1.%[1]d.0}
  kuberay: {batchScheduler: %[2]s}
  nodePools: [{name: n, count: 4, max: 6, autoscale: %[3]t, resources: {cpu: 4, memory: 32Gi}}]
steps:
  - {apply: web.yaml, set: {spec.replicas: %[4]d, spec.template.spec.schedulerName: %[5]s}}
  - apply: cluster.yaml
  - faults: {every: {exponential: 4m}, duration: 1h, fail: {pool: n, for: {uniform: [10s, 15m]}}}
  - faults: {every: {exponential: 9m}, duration: 1h, drain: {pool: n, for: {uniform: [10s, 15m]}}}
  - faults: {every: {exponential: 5m}, duration: 1h, delete: {kind: Pod, selector: app=web, count: 1}}
  - expect: {name: no node is overcommitted, that: "nodes.all(n, nodes[n].free['cpu'] >= 0)", for: 2h}
  - expect: {that: "pods.running == %[4]d + 3 && pods.pending == 0 && clusters['a'].readyWorkers == 2", for: 1h, within: 3h}
`
	dir := t.TempDir()
	archive, err := txtar.ParseFile("../internal/model/volcano/testdata/volcano.txtar")
	if err == nil {
		err = txtar.Write(archive, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	seeded.Check(t, func(r *rapid.T) {
		// One scheduler places all pods, since two may choose the same room.
		names := rapid.SampledFrom([][2]string{
			{"null", "default-scheduler"}, {"volcano", "volcano"}, {"scheduler-plugins", "scheduler-plugins-scheduler"},
		}).Draw(r, "scheduler")
		text := fmt.Sprintf(body, rapid.IntRange(28, 36).Draw(r, "minor"), names[0], rapid.Bool().Draw(r, "autoscale"), rapid.IntRange(1, 13).Draw(r, "replicas"), names[1])
		for _, cause := range playSteps(t, dir, text, sim.Options{Seed: rapid.Uint64Range(1, 1<<40).Draw(r, "seed"), Trials: 1}).Causes {
			r.Fatal(cause.Cause)
		}
	})
}
