package sim

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// digesting adds the digest of the events to a trial's figures, so that results are equal only if every event was.
type digesting struct{ trial.Target }

type digestingWorld struct{ *world }

func (t digesting) Open(ctx context.Context, seed uint64, record trial.Recorder) (trial.World, error) {
	opened, err := t.Target.Open(ctx, seed, record)
	if err != nil {
		return nil, err
	}
	return digestingWorld{opened.(*world)}, nil
}

func (w digestingWorld) Measure() []metrics.Measurement {
	digest := metrics.Measurement{Metric: metrics.Metric{Scope: metrics.ScopeTrial, Name: "digest"}, Value: float64(w.api.Digest() >> 11)}
	return append(w.world.Measure(), digest)
}

const randomHead = `apiVersion: raysim/v1
kind: Scenario
trials: 3
environment:
  timing: %s
  kuberay: {version: %s%s}
  nodePools:
    - {name: cpu, count: %d, resources: {cpu: 6, memory: 24Gi}}
    - {name: gpu, count: 1, min: 0, max: 3, autoscale: true, lifetime: {exponential: 40m}, resources: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2}}
steps:
  - apply:
    - {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}
    - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: team}, spec: {namespaceSelector: {}, preemption: {withinClusterQueue: LowerPriority},
        resourceGroups: [{coveredResources: [cpu, memory, nvidia.com/gpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 9}, {name: memory, nominalQuota: 99Gi}, {name: nvidia.com/gpu, nominalQuota: 3}]}]}]}}
  - apply: {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: demo, labels: {ray.io/gang-scheduling-enabled: "true"}}, spec: %s}
`

// drawScenario mixes every kind of step, without regard to whether the result makes sense.
func drawScenario(t *rapid.T) string {
	upTo := func(n int) int { return rapid.IntRange(1, n).Draw(t, "number") }
	oneOf := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	pod := func(more string) string {
		return fmt.Sprintf("{spec: {%s%scontainers: [{name: c, image: 'rayproject/ray:2.52.1', resources: {limits: {cpu: %d, memory: %dGi%s}}}]}}",
			more, oneOf("", "", "priorityClassName: high, "), upTo(2), upTo(6), oneOf("", "", ", nvidia.com/gpu: 1"))
	}
	cluster := func(options string) string {
		return fmt.Sprintf("{%sheadGroupSpec: {template: %s}, workerGroupSpecs: [{groupName: w, replicas: %d, minReplicas: 1, maxReplicas: 4, numOfHosts: %s, template: %s}]}",
			options, pod(""), upTo(2), oneOf("1", "1", "2"), pod(""))
	}
	text := fmt.Sprintf(randomHead, oneOf("instant", "default"), oneOf("1.7.0", "1.8.0"), oneOf("", "", ", batchScheduler: volcano"), upTo(3),
		cluster(oneOf("", "enableInTreeAutoscaling: true, autoscalerOptions: {version: v1}, ", "enableInTreeAutoscaling: true, ")))
	if strings.Contains(text, "volcano") {
		// Two schedulers may choose the same room, which the kubelet then refuses: that is no fault, but would look like one.
		plain := pod
		pod = func(more string) string { return plain(more + "schedulerName: volcano, ") }
	}
	arrivals := func(i int, object string) string {
		return fmt.Sprintf("arrivals: {name: s%d, count: %d, every: {exponential: 40s}, runtime: {uniform: [20s, 5m]}, apply: %s}", i, upTo(5), object)
	}
	queued := "metadata: {name: x, labels: {kueue.x-k8s.io/queue-name: team}}"
	for i := range upTo(9) {
		var step string
		switch upTo(12) {
		case 1:
			step = fmt.Sprintf("tasks: {cluster: demo, count: %d, resources: {CPU: %s}, duration: {uniform: [1s, 3m]}}", upTo(20), oneOf("0.5", "1", "1, GPU: 0.5"))
		case 2:
			step = fmt.Sprintf("placementGroup: {cluster: demo, strategy: %s, bundles: [{CPU: 1}, {CPU: 1}], duration: 2m}", oneOf("PACK", "STRICT_SPREAD"))
		case 3:
			step = fmt.Sprintf("patch: {kind: RayCluster, name: demo, set: {%s}}", oneOf("spec.suspend: true", "spec.suspend: false", "spec.workerGroupSpecs.w.replicas: 3"))
		case 4:
			step = "delete: {kind: Pod, selector: ray.io/is-ray-node, count: 2}"
		case 5:
			step = fmt.Sprintf("faults: {every: 1m, count: 2, %s: {pool: %s, for: %dm}}", oneOf("fail", "drain"), oneOf("cpu", "gpu"), upTo(9))
		case 6:
			step = arrivals(i, "{apiVersion: v1, kind: Pod, metadata: {name: x}, "+pod("")[1:])
		case 7:
			step = arrivals(i, fmt.Sprintf("{apiVersion: batch/v1, kind: Job, %s, spec: {parallelism: 2, completions: %d, template: %s}}", queued, upTo(3), pod("restartPolicy: Never, ")))
		case 8, 9:
			step = arrivals(i, fmt.Sprintf("{apiVersion: ray.io/v1, kind: RayJob, %s, spec: {shutdownAfterJobFinishes: true, backoffLimit: 1, submissionMode: %s, rayClusterSpec: %s}}",
				queued, oneOf("K8sJobMode", "HTTPMode", "SidecarMode"), cluster("")))
		case 10:
			step = fmt.Sprintf("apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d, selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, %s}}", upTo(4), pod("")[1:])
		case 11:
			step = fmt.Sprintf("actors: {cluster: demo, count: %d, resources: {CPU: 1}, duration: 4m}", upTo(3))
		default:
			step = "expect: {that: elapsed > duration('2m') || pods.pending == 0, within: 3m}"
		}
		text += fmt.Sprintf("  - %s\n  - wait: {uniform: [0s, 2m]}\n", step)
	}
	return text + "  - wait: 20m\n  - expect: pods.pending == 0 && clusters['demo'].readyWorkers > 0\n"
}

func TestRandomScenariosKeepTheInvariantsAndRepeatExactly(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	rapid.Check(t, func(t *rapid.T) {
		text := drawScenario(t)
		play := func(cores int) []byte {
			runtime.GOMAXPROCS(cores)
			scenario, err := spec.LoadScenario(all.Kinds, input.Source{FS: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}, "s.yaml", nil)
			if err != nil {
				t.Fatalf("%v\n%s", err, text)
			}
			plan, planErr := trial.NewPlan(scenario)
			simulator, targetErr := NewTarget(scenario)
			if planErr != nil || targetErr != nil {
				t.Fatalf("%v %v\n%s", planErr, targetErr, text)
			}
			var out bytes.Buffer
			result, err := trial.Run(context.Background(), plan, check.Target(digesting{simulator}), trial.Options{Seed: 7, State: &out})
			if err != nil || result.Trials.Broken > 0 || len(result.Causes) > 0 && strings.Contains(result.Causes[0].Key, "refused/") {
				t.Fatalf("%v %+v\n%s", err, result, text)
			}
			if err := json.NewEncoder(&out).Encode(result); err != nil {
				t.Fatal(err)
			}
			return out.Bytes()
		}
		if one, two := play(1), play(2); !bytes.Equal(one, two) {
			t.Fatalf("the result on 1 core differs from that on 2:\n%s", text)
		}
	})
}
