package kueue_test

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

const kueueFiles = "testdata/"

func TestNoJobIsLostWhileNodesComeAndGo(t *testing.T) {
	checktest.WantWords(t,
		checktest.Play(t, kueueFiles+"backlog.yaml", sim.Options{Seed: 7, Trials: 3, Params: map[string]string{"each": "150"}}))
}

func TestShippedKueueScenarios(t *testing.T) {
	const preemption = "../../../scenarios/kueue-preemption.yaml"
	checktest.WantWords(t, checktest.Play(t, preemption, sim.Options{}))
	checktest.WantWords(t, checktest.Play(t, preemption, sim.Options{Params: map[string]string{"policy": "Never"}}),
		"it waits behind RayJob low", "withinClusterQueue is Never")
	checktest.WantWords(t, checktest.Play(t, "../../../scenarios/kueue-preemption-as-published.yaml", sim.Options{}),
		`Unsupported value: "Allow"`, `names the ResourceFlavor "default", which does not exist`, "has no namespaceSelector")

	// Now and then a week's longest job outlasts the eighth day, so this goes by the median week.
	capacity := checktest.Play(t, "../../../scenarios/capacity.yaml", sim.Options{Trials: 5})
	checktest.WantWords(t, capacity)
	jobs, finished := medianOf(t, capacity, "", metrics.Jobs), medianOf(t, capacity, "", metrics.JobsFinished)
	if jobs != 2000 || finished != jobs {
		t.Errorf("%v of %v jobs finished, want all of 2000", finished, jobs)
	}
}

func medianOf(t *testing.T, result *metrics.Result, subject, name string) float64 {
	t.Helper()
	for _, figure := range result.Figures {
		if figure.Subject == subject && figure.Name == name {
			return figure.Median
		}
	}
	t.Fatalf("no figure %s of %q", name, subject)
	return 0
}

func TestJobFigures(t *testing.T) {
	result := checktest.Play(t, kueueFiles+"figures.yaml", sim.Options{})
	for _, want := range []struct {
		subject, name string
		value         float64
	}{
		{"", metrics.Jobs, 3}, {"", metrics.JobsFinished, 1}, {"red", metrics.Preemptions, 1}, {"high", metrics.Preemptions, 0},
		{"red", metrics.GPUHoursUsed, 3 + 2*2 + 3}, {"high", metrics.GPUHoursUsed, 2 * 2}, {"0", metrics.GPUHoursLost, 3},
		{"red", metrics.GPUHoursIdle, 1 + 2*2 + 1}, {"blue", metrics.GPUHoursIdle, 4 * 4}, {"", metrics.GPUHoursIdle, 1 + 2*2 + 1}, {"", metrics.GPUHoursStranded, 0.5},
		{"red", metrics.QuotaWait, 2 * 3600}, {"blue", metrics.NodeWait, 1800}, {"blue", metrics.WaitP95, 1800}, {"", metrics.QuotaWaitShare, 0.8},
		{"high", metrics.JobCost, 10 * 2 * 2 / 4},
	} {
		if got := medianOf(t, result, want.subject, want.name); math.Abs(got-want.value) > 0.01*max(1, want.value) {
			t.Errorf("%s of %q is %v, want %v", want.name, want.subject, got, want.value)
		}
	}
}

// A job applied on top of a dump evicts the job that was admitted last, whether or not the dump has Workloads.
func TestDumpKeepsItsAdmissions(t *testing.T) {
	scenario, err := spec.LoadScenario(all.Kinds, input.Source{}, kueueFiles+"before-dump.yaml", nil)
	if err != nil {
		t.Fatal(err)
	}
	plan, _ := trial.NewPlan(scenario)
	target, _ := sim.NewTarget(scenario)
	var dump bytes.Buffer
	if _, err := trial.Run(t.Context(), plan, target, trial.Options{Seed: 1, State: &dump}); err != nil {
		t.Fatal(err)
	}
	const after = `
apiVersion: raysim/v1
kind: Scenario
name: after-dump
environment: {timing: instant, snapshot: dump.json}
steps:
  - expect: {that: "queues['red'].admitted == 2 && queues['red'].pending == 1 && pods.running == 4", within: 1m, for: 50s}
  - apply: {apiVersion: batch/v1, kind: Job, metadata: {name: new, labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: high}},
      spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: pause, resources: {requests: {cpu: 2}}}]}}}}
  - expect: {that: "jobs['new'].status == 'Running' && jobs['first'].preemptions == 0 && jobs['second'].preemptions == 1", within: 10s}
  - complete: {kind: Job, name: new}
  - expect: {that: "jobs['second'].status == 'Running' && !jobs['waiting'].admitted", within: 10s}
`
	for name, text := range map[string]string{"whole": dump.String(), "without Workloads": strings.ReplaceAll(dump.String(), `"kind": "Workload"`, `"kind": "Other"`)} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, content := range map[string]string{"dump.json": text, "after.yaml": after} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(content), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			checktest.WantWords(t, checktest.Play(t, filepath.Join(dir, "after.yaml"), sim.Options{Trials: 10}))
		})
	}
}

func BenchmarkCapacityTrial(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		checktest.Play(b, "../../../scenarios/capacity.yaml", sim.Options{Trials: 1})
	}
}

// BenchmarkBacklog has RayJobs arrive ten times as fast as they can run.
func BenchmarkBacklog(b *testing.B) {
	for _, jobs := range []int{2000, 20_000} {
		b.Run(fmt.Sprint(jobs), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				result := checktest.Play(b, kueueFiles+"backlog.yaml", sim.Options{Params: map[string]string{"each": fmt.Sprint(jobs / 2)}})
				if result.Trials.Failed > 0 {
					b.Fatal(checktest.Account(result))
				}
			}
		})
	}
}
