package check

import (
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
)

// Scenario is a generated scenario, in parts so that steps can be dropped.
type Scenario struct {
	// Environment and each of the Steps are one line of YAML.
	Environment string
	Steps       []string
}

func (s Scenario) String() string {
	return "apiVersion: raysim/v1\nkind: Scenario\nenvironment: " + s.Environment + "\nsteps:\n  - " + strings.Join(s.Steps, "\n  - ") + "\n"
}

// Generate mixes every kind of step, without regard to whether the result makes sense.
func Generate(seed uint64) Scenario {
	g := generator{model.Draft{
		Draws:   new(random.New(seed, "generator", "")),
		Objects: []string{"{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}"},
	}}
	for _, component := range all.Components {
		if component.Generate != nil {
			component.Generate(&g.Draft)
		}
	}
	autoscaling := g.oneOf("", "enableInTreeAutoscaling: true, autoscalerOptions: {version: v1}, ", "enableInTreeAutoscaling: true, ")
	s := Scenario{Environment: g.environment(), Steps: []string{
		"apply: [" + strings.Join(g.Objects, ", ") + "]",
		"apply: {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: demo, labels: {ray.io/gang-scheduling-enabled: 'true'}}, " +
			"spec: " + g.cluster(autoscaling) + "}",
	}}
	for i := range g.upTo(9) {
		s.Steps = append(s.Steps, g.step(fmt.Sprint("s", i)), "wait: {uniform: [0s, 2m]}")
	}
	s.Steps = append(s.Steps, "wait: 20m", "expect: pods.pending == 0 && clusters['demo'].readyWorkers > 0")
	return s
}

type generator struct{ model.Draft }

func (g generator) upTo(n int) int { return 1 + g.Draws.IntN(n) }

func (g generator) oneOf(choices ...string) string { return choices[g.Draws.IntN(len(choices))] }

func (g generator) environment() string {
	operator := "version: " + g.oneOf("1.7.0", "1.8.0")
	if g.BatchScheduler != "" {
		operator += ", batchScheduler: " + g.BatchScheduler
	}
	return fmt.Sprintf("{timing: %s, kuberay: {%s}, nodePools: [{name: cpu, count: %d, resources: {cpu: 6, memory: 24Gi}}, "+
		"{name: gpu, count: 1, min: 0, max: 3, autoscale: true, lifetime: {exponential: 40m}, "+
		"resources: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2}}]}", g.oneOf("instant", "default"), operator, g.upTo(3))
}

func (g generator) podSpec(more string) string {
	// Two schedulers may choose the same room, which the kubelet then refuses: that is no fault, but would look like one.
	if g.BatchScheduler != "" {
		more += "schedulerName: " + g.BatchScheduler + ", "
	}
	return fmt.Sprintf("{%s%scontainers: [{name: c, image: 'rayproject/ray:2.52.1', resources: {limits: {cpu: %d, memory: %dGi%s}}}]}",
		more, g.oneOf("", "", "priorityClassName: high, "), g.upTo(2), g.upTo(6), g.oneOf("", "", ", nvidia.com/gpu: 1"))
}

func (g generator) cluster(options string) string {
	return fmt.Sprintf("{%sheadGroupSpec: {template: {spec: %s}}, "+
		"workerGroupSpecs: [{groupName: w, replicas: %d, minReplicas: 1, maxReplicas: 4, numOfHosts: %s, template: {spec: %s}}]}",
		options, g.podSpec(""), g.upTo(2), g.oneOf("1", "1", "2"), g.podSpec(""))
}

func (g generator) arrivals(name, apiVersion, kind, spec string, labels []string) string {
	return fmt.Sprintf("arrivals: {name: %s, count: %d, every: {exponential: 40s}, runtime: {uniform: [20s, 5m]}, "+
		"apply: {apiVersion: %s, kind: %s, metadata: {name: x, labels: {%s}, annotations: {%s}}, spec: %s}}",
		name, g.upTo(5), apiVersion, kind, strings.Join(labels, ", "), g.oneOf("", "", "raysim/outcome: failed", "raysim/checkpoint-every: 15s"), spec)
}

func (g generator) step(name string) string {
	switch g.upTo(15) {
	case 1:
		return fmt.Sprintf("tasks: {cluster: demo, count: %d, resources: {CPU: %s}, duration: {uniform: [1s, 3m]}}",
			g.upTo(20), g.oneOf("0.5", "1", "1, GPU: 0.5"))
	case 2:
		return fmt.Sprintf("placementGroup: {cluster: demo, strategy: %s, bundles: [{CPU: 1}, {CPU: 1}], duration: 2m}",
			g.oneOf("PACK", "STRICT_SPREAD"))
	case 3:
		return fmt.Sprintf("patch: {kind: RayCluster, name: demo, set: {%s}}",
			g.oneOf("spec.suspend: true", "spec.suspend: false", "spec.workerGroupSpecs.w.replicas: 3"))
	case 4:
		return "delete: {kind: Pod, selector: ray.io/is-ray-node, count: 2}"
	case 5:
		return fmt.Sprintf("faults: {every: 1m, count: 2, %s: {pool: %s, for: %dm}}", g.oneOf("fail", "drain"), g.oneOf("cpu", "gpu"), g.upTo(9))
	case 6:
		return g.arrivals(name, "v1", "Pod", g.podSpec(""), nil)
	case 7:
		spec := fmt.Sprintf("{parallelism: 2, completions: %d, template: {spec: %s}}", g.upTo(3), g.podSpec("restartPolicy: Never, "))
		return g.arrivals(name, "batch/v1", "Job", spec, g.JobLabels)
	case 8, 9:
		spec := fmt.Sprintf("{shutdownAfterJobFinishes: true, backoffLimit: 1, submissionMode: %s, rayClusterSpec: %s}",
			g.oneOf("K8sJobMode", "HTTPMode", "SidecarMode"), g.cluster(""))
		return g.arrivals(name, "ray.io/v1", "RayJob", spec, g.JobLabels)
	case 10:
		return fmt.Sprintf("apply: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: %d, "+
			"selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: %s}}}", g.upTo(4), g.podSpec(""))
	case 11:
		return fmt.Sprintf("actors: {cluster: demo, count: %d, resources: {CPU: 1}, duration: 4m, %s}", g.upTo(3),
			g.oneOf("", "maxRestarts: 2", "detached: true, maxRestarts: -1"))
	case 12:
		return fmt.Sprintf("faults: {every: {exponential: 30s}, count: %d, fail: {selector: '%s', count: 2, %s}}", g.upTo(6),
			g.oneOf("ray.io/node-type=head", "ray.io/node-type=worker", "job-name", "!ray.io/cluster"),
			g.oneOf("reason: OOMKilled", "exitCode: 0", "exitCode: 1"))
	case 13:
		return fmt.Sprintf("tasks: {cluster: demo, count: %d, resources: {CPU: 0.5}, duration: 1m, uses: {memory: %dMi}}", g.upTo(8), 400*g.upTo(6))
	case 14:
		return "patch: {kind: RayCluster, name: demo, set: {spec.gcsFaultToleranceOptions: {redisAddress: 'redis:6379'}}}"
	}
	return `expect: {that: "elapsed > duration('2m') || pods.pending == 0", within: 3m}`
}
