package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/starter"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/scenarios"
)

// mustExit runs a command line in this process, and returns all that it printed.
func mustExit(t *testing.T, want exitCode, stdin, line string) (stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	if got := execute(t.Context(), strings.Fields(line), strings.NewReader(stdin), &out, &errs); got != want {
		t.Fatalf("raysim %s: got %v, want %v\n%s%s", line, got, want, &out, &errs)
	}
	return out.String(), errs.String()
}

func mustHold(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestShardsAreJudgedTogether(t *testing.T) {
	t.Chdir(t.TempDir())
	const run = "run scenarios/gang-scale-down.yaml --trials 10 --max-flake-rate 100% --set mended="
	mustExit(t, exitHolds, "", run+"true --seed 0 --details -o json=a.json")
	mustExit(t, exitHolds, "", run+"true --seed 1 -o json=b.json")
	mustExit(t, exitHolds, "", run+"false -o json=other.json")

	out, _ := mustExit(t, exitFails, "", "report a.json b.json a.json --max-flake-rate 2%")
	mustHold(t, out, "20 trials are too few", "189")
	mustExit(t, exitHolds, contentOf(t, "a.json")+contentOf(t, "b.json"),
		"report - --max-flake-rate 20% -o html=r.html -o junit=r.xml -o markdown=r.md -o prometheus=r.prom")
	mustHold(t, contentOf(t, "r.html"), "0 of 20 trials failed", "Workers against demand: gang", "Jobs, and pods by node")
	mustHold(t, contentOf(t, "r.xml"), `failures="0"`)
	mustHold(t, contentOf(t, "r.md"), "**Holds:** 0 of 20")
	mustHold(t, contentOf(t, "r.prom"), `raysim_trials_total{outcome="passed",scenario="gang-scale-down",target="sim"} 20`)

	_, errs := mustExit(t, exitBadInput, "", "report a.json other.json")
	mustHold(t, errs, "other.json: cannot be merged with a.json", `mended is "false", not "true"`)

	mustExit(t, exitFails, "", "compare a.json other.json --cause minMember")
	mustExit(t, exitHolds, "", "compare other.json a.json")
	_, errs = mustExit(t, exitHolds, "", "compare a.json other.json --cause lightning")
	mustHold(t, errs, "no failure on either side has the cause")
	out, _ = mustExit(t, exitHolds, "", "flakes a.json other.json")
	mustHold(t, out, "10 of 20 jobs failed", "minMember is stale")
}

func TestDetailsDoNotChangeATrial(t *testing.T) {
	for _, name := range []string{"gang-scale-up", "kueue-preemption"} {
		var results [2]metrics.Result
		for i, flag := range []string{"--details=false", "--details"} {
			var out strings.Builder
			_ = execute(t.Context(), []string{"run", "scenarios/" + name + ".yaml", "--trials", "2", "-o", "json", flag}, nil, &out, io.Discard)
			if err := json.Unmarshal([]byte(out.String()), &results[i]); err != nil {
				t.Fatal(err)
			}
		}
		if len(results[1].Details) == 0 {
			t.Fatalf("%s: no details", name)
		}
		results[1].Details = nil
		plain, _ := json.Marshal(results[0])
		if detailed, _ := json.Marshal(results[1]); string(plain) != string(detailed) {
			t.Errorf("%s: got\n%s\nand with details\n%s", name, plain, detailed)
		}
	}
}

func TestMetricsAreServedDuringARun(t *testing.T) {
	ctx, interrupt := context.WithTimeout(t.Context(), time.Minute)
	defer interrupt()
	stderr, toStderr := io.Pipe()
	ended := make(chan exitCode, 1)
	go func() {
		defer toStderr.Close()
		ended <- execute(ctx, strings.Fields("run ../../scenarios/gang-scale-down.yaml --trials 1000000 --metrics-addr 127.0.0.1:0"), nil,
			io.Discard, toStderr)
	}()
	announcement, _ := bufio.NewReader(stderr).ReadString('\n')
	go io.Copy(io.Discard, stderr) //nolint:errcheck // Later warnings must only not block the run.
	url := regexp.MustCompile(`http://127\.0\.0\.1:\d+/metrics`).FindString(announcement)
	scrape := func(ctx context.Context) (string, error) {
		request, _ := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return "", err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return string(body), err
	}
	for counted := false; !counted; time.Sleep(10 * time.Millisecond) {
		body, err := scrape(ctx)
		if err != nil {
			t.Fatal(announcement, err)
		}
		counted = strings.Contains(body, `raysim_flake_ratio{scenario="gang-scale-down",target="sim"} 1`)
	}
	interrupt()
	if got := <-ended; got != exitBroken {
		t.Errorf("an interrupted run ended with %v", got)
	}
	if _, err := scrape(t.Context()); err == nil {
		t.Error("the server outlived the run")
	}
}

func TestEveryShippedScenarioCopiesOutWhole(t *testing.T) {
	examples, err := starter.Shipped(nil)
	if err != nil || len(examples) == 0 {
		t.Fatalf("got %v, %v", examples, err)
	}
	for _, example := range examples {
		t.Run(example.Name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			mustExit(t, exitHolds, "", "scenarios "+example.Name+" --copy mine")
			copied, err := spec.LoadScenario(all.Kinds, input.Source{}, filepath.Join("mine", example.Name+".yaml"), nil)
			if err != nil {
				t.Fatal(err)
			}
			shipped, err := spec.LoadScenario(all.Kinds, input.Source{FS: scenarios.FS()}, example.Path, nil)
			if err != nil || shipped.Digest != copied.Digest || example.Summary == "" {
				t.Errorf("got %v, a copy that differs, or no sentence at its top", err)
			}
		})
	}
}

func TestCopyingKeepsEdits(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("gang-suspend.yaml", []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	mustExit(t, exitBadInput, "", "scenarios --copy .")
	if files, _ := filepath.Glob("*"); len(files) != 1 || contentOf(t, files[0]) != "mine" {
		t.Errorf("got the files %v", files)
	}
	_, errs := mustExit(t, exitBadInput, "", "scenarios gang-suspnd")
	mustHold(t, errs, `did you mean "gang-suspend"?`)
}

// queuedGPUJob needs a queue, a large node and a label, none of which it brings along.
const queuedGPUJob = `
apiVersion: ray.io/v1
kind: RayJob
metadata: {name: train, namespace: ml, labels: {kueue.x-k8s.io/queue-name: team}}
spec:
  entrypoint: python train.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 8Gi}}}]}}
    workerGroupSpecs:
      - groupName: gpu
        rayStartParams: {}
        replicas: 3
        minReplicas: 3
        maxReplicas: 3
        template:
          spec:
            nodeSelector: {accelerator: h100}
            containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 64, memory: 900Gi, nvidia.com/gpu: 8}}}]
`

func TestInitWritesAScenarioThatHolds(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("job.yaml", []byte(queuedGPUJob), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Mkdir("ci", 0o700); err != nil {
		t.Fatal(err)
	}
	mustExit(t, exitHolds, "", "init job.yaml --out ci/s.yaml")
	mustHold(t, contentOf(t, "ci/s.yaml"), `apply: "../job.yaml"`, `jobs['train'].status`)
	mustExit(t, exitHolds, "", "run ci/s.yaml --trials 2")
	mustExit(t, exitBadInput, "", "init job.yaml --out ci/s.yaml")
	for _, format := range []string{"text", "json"} {
		scenario, _ := mustExit(t, exitHolds, queuedGPUJob, "init - -o "+format)
		mustExit(t, exitHolds, scenario, "run - --trials 2")
	}
	_, errs := mustExit(t, exitBadInput, "{apiVersion: v1, kind: Namespace, metadata: {name: ml}}", "init -")
	mustHold(t, errs, "nothing that makes pods")
}

func TestInitTakesTheSchedulerThatTheLabelsName(t *testing.T) {
	const cluster = `{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: a, labels: {ray.io/gang-scheduling-enabled: "true", LABEL}},
  spec: {headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray, resources: {limits: {cpu: 1, memory: 4Gi}}}]}}}}}`
	for label, want := range map[string]string{"yunikorn.apache.org/queue: root.ml": "yunikorn", "team: ml": "scheduler-plugins"} {
		scenario, _ := mustExit(t, exitHolds, strings.Replace(cluster, "LABEL", label, 1), "init -")
		mustHold(t, scenario, "batchScheduler: "+want)
	}
}

func TestSmallCommands(t *testing.T) {
	for line, want := range map[string]string{
		"version -o json":             `"version":`,
		"--help":                      "Does my scenario hold?\n  init",
		"schema":                      `"$schema"`,
		"scenarios -o json":           `"path": "scenarios/gang-scale-down.yaml"`,
		"scenarios gang-suspend":      "kind: Scenario",
		"completion bash":             "__start_raysim",
		"__complete scenarios gang":   "gang-scale-up",
		"compare 1/50 5/50 -o json":   `"pValue": 0.204`,
		"__complete flakes -o marked": "markdown",
	} {
		out, _ := mustExit(t, exitHolds, "", line)
		mustHold(t, out, want)
	}
}
