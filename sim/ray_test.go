package sim_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

func TestScaleUpStuck(t *testing.T) {
	const path = "../scenarios/scale-up-stuck.yaml"
	result, err := sim.Run(t.Context(), path, sim.Options{Trials: 20})
	if err != nil {
		t.Fatal(err)
	}
	if result.Verdict.Status != metrics.Fails || result.Trials.Failed != 20 || len(result.Causes) != 1 {
		t.Fatalf("got %+v with causes %+v, want 20 failures of one cause", result.Trials, result.Causes)
	}
	cause := result.Causes[0]
	wantInOrder(t, cause.Cause, "expected at least 2 worker pods", "removed the idle running worker", "was Pending", "2 nodes lack memory (needs 5G), 3 are tainted", "1 is cordoned")
	wantInOrder(t, cause.Quote, "0/6 nodes are available: 1 node(s) were unschedulable, 2 Insufficient memory, 3 node(s) had untolerated taint")

	if result, err = sim.Run(t.Context(), path, sim.Options{Trials: 20, Params: map[string]string{"nodeMemory": "16G"}}); err != nil || result.Verdict.Status != metrics.Holds {
		t.Errorf("with room for the worker: %+v, %v", result, err)
	}
}

func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("%q lacks %q, or has it too early", text, part)
		}
	}
}

// rayScenario has a node with room for the head and three workers. SET and STEPS are each case's.
const rayScenario = `
apiVersion: raysim/v1
kind: Scenario
environment:
  nodePools: [{name: small, count: 1, resources: {cpu: 5, memory: 64Gi, nvidia.com/mig-1g.10gb: 4}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: demo}
      spec:
        enableInTreeAutoscaling: true
        headGroupSpec:
          rayStartParams: {num-cpus: "0"}
          template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1}}}]}}
        workerGroupSpecs:
          - groupName: cpu
            maxReplicas: 2
            template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1}}}]}}
    set: {SET}
  - wait: 3m
  - STEPS
`

func TestWhyRayDidNotScale(t *testing.T) {
	const (
		group   = "spec.workerGroupSpecs.0."
		limits  = group + "template.spec.containers.0.resources.limits"
		await   = "await: {name: w, within: 4m}"
		grows   = `expect: {that: "clusters['demo'].readyWorkers >= 1", within: 4m}`
		shrinks = `expect: "clusters['demo'].workerPods == 0"`
	)
	tasks := func(fields string) string { return "tasks: {name: w, cluster: demo, " + fields + "}" }
	for name, test := range map[string]struct {
		set   string
		steps []string
		want  string
	}{
		"too large a shape": {"", []string{tasks("resources: {CPU: 2}, duration: 1s"), await}, "needs {CPU: 2} in one pod, and no group has that (the most CPU is 1)"},
		"no GPU":            {"", []string{tasks("resources: {GPU: 1}, duration: 1s"), grows}, "none has any GPU"},
		"at maxReplicas":    {"", []string{tasks("count: 3, duration: 1h"), await}, "group cpu is at its maxReplicas of 2"},
		"too many bundles": {
			"", []string{"placementGroup: {cluster: demo, bundles: [{CPU: 1}, {CPU: 1}, {CPU: 1}]}", grows}, "needs 3 bundles of {CPU: 1}, and at maxReplicas the cluster holds 2",
		},
		"too large a request": {"", []string{"requestResources: {cluster: demo, cpus: 3}", grows}, "the resource request needs 3 bundles"},
		"autoscaling off":     {"spec.enableInTreeAutoscaling: false", []string{tasks("duration: 1s"), await}, "no node has {CPU: 1} free, and autoscaling is off"},
		"the head has room":   {`spec.headGroupSpec.rayStartParams.num-cpus: "2"`, []string{tasks("duration: 1h"), grows}, "the head offers 2 CPUs too"},
		"no CPU to read":      {limits + ": {memory: 1Gi}", []string{tasks("duration: 1s"), await}, "failed to detect `CPU` resources for group cpu"},
		"a MIG slice": {
			limits + ": {cpu: 1, nvidia.com/mig-1g.10gb: 1}", []string{tasks("resources: {GPU: 1}, duration: 1s"), await}, "the autoscaler takes its pods to have only {CPU: 1}",
		},
		"bare JSON": {
			group + "replicas: 1, " + group + `rayStartParams.resources: '{"disk": 1}'`, []string{grows}, "`ray start` exits in a worker: rayStartParams.resources is not a JSON object",
		},
		"a Pending pod absorbs the demand": {
			limits + ": {cpu: 8}, spec.workerGroupSpecs.1: {groupName: spare, maxReplicas: 1, template: {spec: {containers: [{name: ray, image: ray, resources: {limits: {cpu: 1}}}]}}}",
			[]string{tasks("count: 8, duration: 1s"), await}, "takes a Pending worker for room, and tries no other group; a worker of group cpu is Pending; 1 node lacks cpu",
		},
		"a pod that was given up on": {
			limits + ": {cpu: 8}", []string{tasks("duration: 1s"), "wait: 1m", "stop: w", "wait: 5m", grows}, "gave up on a worker that had not joined within 5m; that pod was Pending",
		},
		"busy":         {"", []string{tasks("duration: 1h"), "wait: 4m", shrinks}, "1 worker is still in use, with 1 task running"},
		"not idle yet": {"", []string{tasks("duration: 1m"), "await: w", "wait: 30s", shrinks}, "has been idle for 30s, and the autoscaler removes it only after 1m"},
		"requested":    {"", []string{"requestResources: {cluster: demo, cpus: 2}", "wait: 9m", shrinks}, "2 workers are idle, but request_resources holds them"},
		"minReplicas":  {group + "minReplicas: 1", []string{shrinks}, "its groups are at their minReplicas"},
		"Pending stays": {
			limits + ": {cpu: 8}", []string{tasks("duration: 1s"), "wait: 1m", "stop: w", "wait: 2m", shrinks}, "does not withdraw a worker that has yet to join; that worker is Pending",
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "scenario.yaml")
			text := strings.NewReplacer("SET", test.set, "STEPS", strings.Join(test.steps, "\n  - ")).Replace(rayScenario)
			if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			result, err := sim.Run(t.Context(), path, sim.Options{})
			if err != nil || len(result.Causes) != 1 {
				t.Fatalf("got %+v, %v; want one cause", result, err)
			}
			wantInOrder(t, result.Causes[0].Cause, test.want)
		})
	}
}
