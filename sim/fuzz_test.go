package sim_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// briefly ends the play of an input that is only large.
func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func mustBeExplained(ctx context.Context, t *testing.T, err error) {
	t.Helper()
	if _, bad := errors.AsType[*sim.InputError](err); err != nil && !bad && ctx.Err() == nil {
		t.Fatalf("no message for the user: %v", err)
	}
}

func mustPlay(t *testing.T, files fstest.MapFS) {
	t.Helper()
	ctx := briefly(t)
	result, err := sim.Run(ctx, "s.yaml", sim.Options{FS: files, Trials: 1})
	mustBeExplained(ctx, t, err)
	if err != nil || ctx.Err() != nil {
		return
	}
	if _, err := json.Marshal(result); err != nil || result.Trials.Broken > 0 {
		t.Fatalf("%v %+v", err, result.Causes)
	}
}

func mustReview(t *testing.T, text []byte) {
	t.Helper()
	ctx, opts := briefly(t), sim.ReviewOptions{FS: fstest.MapFS{"dump.yaml": {Data: text}}}
	_, err := sim.Explain(ctx, []string{"dump.yaml"}, opts)
	mustBeExplained(ctx, t, err)
}

const servedModel = `{apiVersion: ray.io/v1, kind: RayService, metadata: {name: chat}, spec: {
  serveConfigV2: "applications: [{name: a, import_path: 'ray.serve.llm:build_openai_app',
    args: {llm_configs: [{model_loading_config: {model_id: m}}]}}]",
  rayClusterConfig: {headGroupSpec: {template: {spec: {containers: [{name: c, image: ray,
      resources: {limits: {cpu: 8, memory: 8Gi, nvidia.com/gpu: 1}}}]}}}}}}`

// FuzzNamedFile plays a scenario with another timing profile, other measurements of an engine, or another log of requests.
func FuzzNamedFile(f *testing.F) {
	profile, err := os.ReadFile("../internal/study/testdata/profile-v1.yaml")
	if err != nil {
		f.Fatal(err)
	}
	names := []string{"profile.yaml", "measured", "log.csv"}
	usual := []string{
		string(profile),
		"concurrency,input_tokens,output_tokens,range_ratio,ttft_ms,tpot_ms\n1,100,20,0.1,50,10\n4,100,20,0.1,95,12\n",
		"TIMESTAMP,ContextTokens,GeneratedTokens\n2026-03-01 10:00:00.5,90,2\n2026-03-01 10:00:01.0,110,3\n",
	}
	for which, text := range usual {
		f.Add(uint8(which), text)
	}
	f.Add(uint8(1), "time,input_tokens,output_tokens,ttft_ms,tpot_ms\n0,100,20,50,10\n0.1,200,9,90,12\n3,50,5,,\n")
	f.Add(uint8(1), `{"request_rate": "inf", "max_concurrency": 4, "completed": 8, "num_prompts": 8, "total_input_tokens": 800, `+
		`"total_output_tokens": 80, "mean_ttft_ms": 80, "mean_tpot_ms": 10, "burstiness": 1, "range_ratio": "0.2"}`)
	scenario := `{apiVersion: raysim/v1, kind: Scenario, environment: {timing: profile.yaml,
  nodePools: [{name: n, resources: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}],
      serve: {handlers: {"LLMServer:m": {llm: {measurements: measured}}}}},
  steps: [{apply: ` + servedModel + `}, {wait: 10m}, {load: {service: chat, requests: log.csv}},
      {expect: "loads.main.total.ttftP99 < duration('5s')"}]}`
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		files := fstest.MapFS{"s.yaml": {Data: []byte(scenario)}}
		for i, name := range names {
			files[name] = &fstest.MapFile{Data: []byte(usual[i])}
		}
		files[names[int(which)%len(names)]].Data = []byte(text)
		mustPlay(t, files)
	})
}

// FuzzExpression judges a condition, and explains it, in a cluster that has something of most kinds.
func FuzzExpression(f *testing.F) {
	for _, text := range []string{
		"pods.pending == 0 && cost < 5.0", "services.chat.ready || elapsed > duration('1m')", "jobs.all(j, jobs[j].status == 'Complete')",
		"size(objects('Pod', 'ray.io/node-type=head')) == 2", "condition(object('RayService', 'chat'), 'Ready').status == 'True'",
		"events(object('Job', 'j')).exists(e, e.reason.matches('^Fail'))", "loads.main.total.p99 < duration('1s') ? true : 1 / 0 > 0",
		"clusters.filter(c, clusters[c].readyWorkers > 0).size() >= 1", "!('j' in jobs) || jobs.j.restarts <= 1", "nodes['n-0'].ready",
	} {
		f.Add(text)
	}
	const job = "{apiVersion: batch/v1, kind: Job, metadata: {name: j}, " +
		"spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}}}"
	const text = `{apiVersion: raysim/v1, kind: Scenario,
  environment: {timing: instant, nodePools: [{name: n, resources: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 1}}]},
  steps: [{apply: [` + servedModel + ", " + job + `]}, {wait: 1s}, {load: {service: chat, users: 1, count: 1}}]}`
	setup, err := spec.LoadScenario(all.Kinds, input.Source{FS: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml", nil)
	if err != nil {
		f.Fatal(err)
	}
	target, err := sim.NewTarget(setup)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, condition string) {
		quoted := strconv.Quote(condition)
		for _, step := range []string{"expect: {within: 2s, that: " + quoted + "}", "let: {x: " + quoted + "}"} {
			scenario, err := setup.Inserting(len(setup.Steps), false, []string{step})
			if err != nil {
				return
			}
			var end metrics.Trial
			plan, err := trial.NewPlan(scenario)
			if err == nil {
				end, err = trial.Trial{Plan: plan, Target: target, Detailed: true}.Play(t.Context())
			}
			if _, bad := errors.AsType[*input.Error](err); err != nil && !bad || end.Outcome == metrics.Broken {
				t.Fatalf("%s: %v %+v", step, err, end.Why)
			}
		}
	})
}

// FuzzDump explains and lints manifests, controllers' own settings, and objects with a status.
func FuzzDump(f *testing.F) {
	paths, _ := filepath.Glob("../cmd/raysim/testdata/field/*.yaml")
	more, _ := filepath.Glob("../cmd/raysim/testdata/real/*.yaml")
	for _, path := range append(paths, more...) {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	for _, s := range sayings(f) {
		f.Add(s.dump)
	}
	f.Add(dumpWith(f, `"replicas":2,"selector"`, `"replicas":-1,"selector"`))
	f.Add(dumpWith(f, `"name":"default-parent-queue"`, `"name":""`))
	f.Add(dumpWith(f, `"count":1`, `"count":-1`))
	f.Add([]byte(`{apiVersion: config.kueue.x-k8s.io/v1beta2, kind: Configuration, waitForPodsReady: {timeout: 5m}, fairSharing: {}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: yunikorn-configs},
      data: {queues.yaml: "partitions: [{name: default, queues: [{name: root}]}]"}}
---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: kuberay-operator},
      spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}},
  spec: {containers: [{name: c, image: "kuberay/operator:v1.8.0",
      args: [--batch-scheduler=volcano, --feature-gates=RayJobDeletionPolicy=true]}]}}}}`))
	f.Add([]byte(`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: no-pattern},
  spec: {interval: 1m, ignore: [{paths: [/spec], target: {group: "("}}]}}
---
{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: c}, spec: {enableInTreeAutoscaling: true,
  headGroupSpec: {template: &pod {spec: {containers: [{name: c, image: ray}]}}},
  workerGroupSpecs: [{groupName: g, replicas: 1, maxReplicas: 2, template: *pod}]}}`))
	f.Fuzz(mustReviewAndLint)
}

// This is no seed of FuzzDump, because it and its every variant take as long as 200 others.
func TestADumpWithBillionsOfHostsIsReviewed(t *testing.T) {
	mustReviewAndLint(t, dumpWith(t, `"numOfHosts":1`, `"numOfHosts":2000000000`))
}

func mustReviewAndLint(t *testing.T, text []byte) {
	mustReview(t, text)
	_, err := sim.Lint([]string{"dump.yaml"}, sim.ReviewOptions{FS: fstest.MapFS{"dump.yaml": {Data: text}}})
	mustBeExplained(t.Context(), t, err)
}

// dumpWith puts a fault into the first dump that has what is written.
func dumpWith(tb testing.TB, written, fault string) []byte {
	known := sayings(tb)
	s := known[slices.IndexFunc(known, func(s saying) bool { return bytes.Contains(s.dump, []byte(written)) })]
	return bytes.ReplaceAll(s.dump, []byte(written), []byte(fault))
}

// FuzzMessage puts other words into a controller's mouth.
func FuzzMessage(f *testing.F) {
	known := sayings(f)
	for i, s := range known {
		f.Add(uint8(i), s.message)
	}
	f.Fuzz(func(t *testing.T, which uint8, message string) {
		s := known[int(which)%len(known)]
		quoted, _ := json.Marshal(message) // Any text can be.
		mustReview(t, bytes.ReplaceAll(s.dump, s.quoted, quoted))
	})
}

// saying is a message in the dump of a story's end.
type saying struct {
	message      string
	quoted, dump []byte
}

// sayings has the smallest dump for each way in which a message begins and ends.
func sayings(tb testing.TB) []saying {
	if heard == nil {
		heard = listen(tb)
	}
	return heard
}

var heard []saying

func listen(tb testing.TB) (found []saying) {
	written, varying := regexp.MustCompile(`"message":("(?:[^"\\]|\\.)+")`), regexp.MustCompile(`\S*[\d"/-]\S*`)
	places := map[string]int{}
	for s := range stories(tb) {
		plan, target := s.open(tb)
		var state, dump bytes.Buffer
		_, err := trial.Run(tb.Context(), plan, target, trial.Options{Seed: 1, Trials: 1, State: &state})
		if err != nil || json.Compact(&dump, state.Bytes()) != nil || dump.Len() > 16<<10 {
			continue
		}
		for _, match := range written.FindAllSubmatch(dump.Bytes(), -1) {
			one := saying{quoted: match[1], dump: dump.Bytes()}
			_ = json.Unmarshal(one.quoted, &one.message) // It was written as JSON.
			words := strings.Fields(varying.ReplaceAllString(one.message, ""))
			form := strings.Join(slices.Concat(words[:min(2, len(words))], words[max(0, len(words)-2):]), " ")
			if at, seen := places[form]; !seen {
				places[form], found = len(found), append(found, one)
			} else if len(one.dump) < len(found[at].dump) {
				found[at] = one
			}
		}
	}
	return found
}
