package main

import (
	"strings"
	"testing"
)

const (
	starterPod = `template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1",
      resources: {limits: {cpu: 2, memory: 8Gi}}}]}}`
	starterCluster = `{enableInTreeAutoscaling: true, autoscalerOptions: {idleTimeoutSeconds: 60},
    headGroupSpec: {rayStartParams: {}, ` + starterPod + `},
    workerGroupSpecs: [{groupName: w, replicas: 2, minReplicas: 2, maxReplicas: 9, rayStartParams: {}, ` + starterPod + `}]}`
	starterService = `apiVersion: ray.io/v1
kind: RayService
metadata: {name: web}
spec:
  serveConfigV2: |
    applications:
      - name: app
        import_path: web:app
        route_prefix: /app
        deployments:
          - {name: Front, max_ongoing_requests: 8, autoscaling_config: {min_replicas: 0, max_replicas: 3, target_ongoing_requests: 2}}
          - {name: Model, num_replicas: 1}
  rayClusterConfig: ` + starterCluster
)

// Each manifest holds in the scenario that init writes for it. Each change leaves it coming up, and must fail a later check.
func TestWhatInitWritesCanFail(t *testing.T) {
	const head = "apiVersion: ray.io/v1\nmetadata: {name: demo}\n"
	fixed := strings.Replace(starterCluster, "enableInTreeAutoscaling: true, autoscalerOptions: {idleTimeoutSeconds: 60},", "", 1)
	type change struct{ from, to, fails string }
	for name, c := range map[string]struct {
		manifest string
		changes  []change
	}{
		"an autoscaling cluster": {head + "kind: RayCluster\nspec: " + starterCluster, []change{
			{"maxReplicas: 9", "maxReplicas: 3", "demo scales up for group w"},
			{"idleTimeoutSeconds: 60", "idleTimeoutSeconds: 6000", "demo scales down after group w"},
		}},
		"a fixed cluster": {head + "kind: RayCluster\nspec: " + fixed, []change{
			{"maxReplicas: 9, rayStartParams: {}", "maxReplicas: 9, rayStartParams: {num-cpus: '1'}", "demo has the room of group w"},
		}},
		"a job": {
			head + "kind: RayJob\nspec: {entrypoint: python x.py, shutdownAfterJobFinishes: true, rayClusterSpec: " + starterCluster + "}",
			[]change{
				{"enableInTreeAutoscaling: true", "enableInTreeAutoscaling: false", "demo scales up for group w"},
				{"shutdownAfterJobFinishes: true", "shutdownAfterJobFinishes: false", "demo gives its cluster back"},
			}},
		"a job that awaits its user": {
			head + "kind: RayJob\nspec: {submissionMode: InteractiveMode, shutdownAfterJobFinishes: true, rayClusterSpec: " + fixed + "}",
			[]change{{"shutdownAfterJobFinishes: true", "shutdownAfterJobFinishes: false", "demo gives its cluster back"}}},
		"a service": {starterService, []change{
			{"route_prefix: /app", "route_prefix: /other", "web-app wakes from zero"},
			{"max_replicas: 3", "max_replicas: 1", "web-app scales up"},
		}},
		"a language model": {llmService{model: scalingBy("max_replicas: 4, target_ongoing_requests: 16")}.String(), []change{
			{", target_ongoing_requests: 16", "", "scales up"},
			{"deployment_config: {", "engine_kwargs: {max_num_seqs: 2}, deployment_config: {", "gives its first token soon"},
			{"deployment_config: {", "engine_kwargs: {max_model_len: 1024}, deployment_config: {", "answers"},
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			save(t, "m.yaml", c.manifest)
			mustExit(t, exitHolds, "", "init m.yaml --out s.yaml")
			stdout, stderr := mustExit(t, exitHolds, "", "run s.yaml --trials 2")
			if strings.Contains(c.manifest, "RayService") {
				mustHold(t, contentOf(t, "s.yaml"), "FILL IN")
				mustHold(t, stderr, "the times are made up")
				mustHold(t, stdout, "made up")
			}
			for _, change := range c.changes {
				save(t, "m.yaml", strings.Replace(c.manifest, change.from, change.to, 1))
				stdout, _ := mustExit(t, exitFails, "", "run s.yaml --trials 1")
				mustHold(t, stdout, change.fails+": expected")
			}
		})
	}
}
