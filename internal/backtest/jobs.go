package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/raysim/raysim/internal/cluster/lab"
)

const (
	jobCount   = 200
	meanGap    = 250 * time.Millisecond
	rayShare   = 0.1
	medianRun  = time.Minute
	runSigma   = 0.6
	oneQueue   = "team"
	quotaCPUs  = 128
	nodeCount  = 12
	scrapeEach = 15 * time.Second
)

const (
	nodeManifest = `{apiVersion: v1, kind: Node, metadata: {name: %s}, spec: {taints: [%s]},
  status: {allocatable: {cpu: 16, memory: 64Gi, pods: 110, %s}, conditions: [{type: Ready, status: "True"}]}}`
	flavorManifest = `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}`
	queueManifests = `{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: %[1]s-quota}, spec: {
  namespaceSelector: {}, %[3]s
  resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: any,
    resources: [{name: cpu, nominalQuota: %[2]d}, {name: memory, nominalQuota: 400Gi}]}]}]}}
---
{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: %[1]s, namespace: default}, spec: {clusterQueue: %[1]s-quota}}`

	metadata = `{name: %s, namespace: default, labels: {kueue.x-k8s.io/queue-name: %s}, annotations: {raysim/runtime: %s}}`
	podSpec  = `containers: [{name: main, image: "rayproject/ray:2.52.1", resources: {requests: {cpu: %d, memory: %dGi}}}]`
	batchJob = `{apiVersion: batch/v1, kind: Job, metadata: %s,
  spec: {parallelism: %[2]d, completions: %[2]d, template: {spec: {restartPolicy: Never, %[3]s}}}}`
	rayJob = `{apiVersion: ray.io/v1, kind: RayJob, metadata: %s, spec: {entrypoint: work, shutdownAfterJobFinishes: true, rayClusterSpec: {
  headGroupSpec: {rayStartParams: {}, template: {spec: {%[4]s}}},
  workerGroupSpecs: [{groupName: work, replicas: %[2]d, minReplicas: %[2]d, maxReplicas: %[2]d,
    rayStartParams: {}, template: {spec: {%[3]s}}}]}}}`
)

// job is a Job of some pods, or a RayJob with that many workers.
type job struct {
	name, queue string
	at, runtime time.Duration
	pods, cpus  int
	ray         bool
}

func (j job) manifest() string {
	meta, pod := fmt.Sprintf(metadata, j.name, j.queue, j.runtime), fmt.Sprintf(podSpec, j.cpus, 2*j.cpus)
	if j.ray {
		return fmt.Sprintf(rayJob, meta, j.pods, pod, fmt.Sprintf(podSpec, 1, 4))
	}
	return fmt.Sprintf(batchJob, meta, j.pods, pod)
}

// drawJobs gives work that comes in about a minute, and takes the quota about eight.
func drawJobs(seed uint64) (jobs []job) {
	random, sizes := rand.New(rand.NewPCG(seed, 0)), []int{1, 1, 1, 1, 2, 2, 2, 4, 4, 8}
	var at time.Duration
	for i := range jobCount {
		jobs = append(jobs, job{
			name: fmt.Sprint("job-", i), queue: oneQueue, at: at, ray: random.Float64() < rayShare,
			pods: sizes[random.IntN(len(sizes))], cpus: 1 + random.IntN(2),
			runtime: time.Duration(float64(medianRun) * math.Exp(runSigma*random.NormFloat64())).Round(time.Millisecond),
		})
		at += time.Duration(float64(meanGap) * random.ExpFloat64())
	}
	return jobs
}

// playQueue plays the jobs of a seed under one quota, beside a kube-state-metrics that has its default settings.
func playQueue(ctx context.Context, seed uint64, folder string, gates []string) error {
	c, err := start(ctx, nil, gates...)
	if err != nil {
		return err
	}
	defer c.Close()
	setup := []string{flavorManifest, fmt.Sprintf(queueManifests, oneQueue, quotaCPUs, "")}
	for i := range nodeCount {
		setup = append(setup, fmt.Sprintf(nodeManifest, fmt.Sprint("node-", i), "", ""))
	}
	return inTurn(
		func() error { return c.Create(ctx, setup...) },
		func() error { return c.monitor(ctx, folder, lab.MonitorOptions{}) },
		func() error { return c.submit(ctx, drawJobs(seed)) },
		func() error { return c.awaitWorkloads(ctx, jobCount) },
		func() error { return c.keep(ctx, folder) },
	)
}
