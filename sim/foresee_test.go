package sim

import (
	"fmt"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/trial"
)

const (
	foreseenLimit = 1000
	foreseenPod   = "{metadata: {labels: {a: b}}, spec: {restartPolicy: Always, containers: [{name: c, image: ray, " +
		"resources: {limits: {cpu: 1, memory: 4Gi}}}]}}"
	foreseenCluster = "{headGroupSpec: {template: POD}, workerGroupSpecs: [{groupName: g, replicas: 600, template: POD}]}"
)

var foreseenKinds = map[string]string{
	"Deployment": "apiVersion: apps/v1, spec: {replicas: 600, selector: {matchLabels: {a: b}}, template: POD}",
	"Job":        "apiVersion: batch/v1, spec: {parallelism: 600, template: " + strings.Replace(foreseenPod, "Always", "Never", 1) + "}",
	"RayCluster": "apiVersion: ray.io/v1, spec: " + foreseenCluster,
	"RayJob":     "apiVersion: ray.io/v1, spec: {entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: " + foreseenCluster + "}",
	"RayService": "apiVersion: ray.io/v1, spec: {serveConfigV2: 'applications: [{import_path: a.b}]', " +
		"rayClusterConfig: " + foreseenCluster + "}",
}

// twoOf applies two objects of a kind with a pause between, and waits. Then it replaces text in pairs.
func twoOf(kind string, replacements ...string) string {
	text := fmt.Sprintf(`{apiVersion: raysim/v1, kind: Scenario,
  environment: {nodePools: [{name: n, count: 2, resources: {cpu: 64, memory: 1Ti}}]},
  steps: [{apply: {kind: %[1]s, metadata: {name: one}, %[2]s}}, {wait: 1s},
    {apply: {kind: %[1]s, metadata: {name: two}, %[2]s}},
	{wait: 1h}]}`,
		kind, foreseenKinds[kind])
	return strings.NewReplacer(replacements...).Replace(strings.ReplaceAll(text, "POD", foreseenPod))
}

func foreseen(t *testing.T, text string) error {
	t.Helper()
	_, simulator := compileText(t, text)
	return foreseePods(simulator.(*target).scenario, foreseenLimit)
}

func TestPodsThatAreForeseenAreMade(t *testing.T) {
	for kind := range foreseenKinds {
		for _, cpus := range []string{"cpu: 64", "cpu: 100m"} {
			text := ""
			for seconds := 30; text == "" || foreseen(t, text) == nil; seconds += 10 {
				if seconds > 300 {
					t.Fatalf("%s: nothing is foreseen", kind)
				}
				text = twoOf(kind, "1h", fmt.Sprint(seconds, "s"), "cpu: 64", cpus)
			}
			live, play := 0, trialOf(t, text)
			play.AfterStep = func(w trial.World, _ int) error {
				live = w.View().Pods.Pending + w.View().Pods.Running
				return nil
			}
			_, err := play.Play(t.Context())
			if err != nil || live <= foreseenLimit {
				t.Errorf("%s with %s: %d live pods, %v", kind, cpus, live, err)
			}
		}
	}
}

func TestPodsThatMayStayWithinTheLimitAreNotRefused(t *testing.T) {
	const quota = "{apply: {apiVersion: v1, kind: ResourceQuota, metadata: {name: q}, spec: {hard: {pods: 10}}}}"
	for why, text := range map[string]string{
		"the trial ends first":   twoOf("Job", "1h", "10s"),
		"one object twice":       twoOf("Deployment", "name: two", "name: one"),
		"one is deleted":         twoOf("Job", "{wait: 1s}", "{delete: {kind: Job, name: one}}"),
		"an expectation fails":   twoOf("Job", "{wait: 1s}", "{expect: pods.running > 5000}"),
		"a quota":                twoOf("Deployment", "{wait: 1s}", quota),
		"a queue":                twoOf("Job", "name: two", "name: two, labels: {kueue.x-k8s.io/queue-name: q}"),
		"suspended":              twoOf("RayJob", "entrypoint: x", "entrypoint: x, suspend: true"),
		"a deadline":             twoOf("Job", "parallelism", "activeDeadlineSeconds: 1, parallelism"),
		"jobs that start":        twoOf("RayJob", "count: 2", "count: 20"),
		"pods that are refused":  twoOf("RayCluster", "restartPolicy", "runtimeClassName: none, restartPolicy"),
		"another's namespace":    twoOf("RayCluster", "nodePools", "kuberay: {watchNamespace: other}, nodePools"),
		"workers that may leave": twoOf("RayCluster", "headGroupSpec", "enableInTreeAutoscaling: true, headGroupSpec"),
	} {
		err := foreseen(t, text)
		if err != nil {
			t.Errorf("%s: %v", why, err)
		}
	}
}
