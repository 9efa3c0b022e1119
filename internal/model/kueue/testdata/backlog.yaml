# RayJobs arrive far faster than they can run, while spot nodes come and go. None is lost: in the end all have completed.
apiVersion: raysim/v1
kind: Scenario
name: backlog
params: {each: 40}
environment:
  nodePools:
    - {name: heads, count: 5, resources: {cpu: 32, memory: 128Gi}}
    - {name: on-demand, count: 14, resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4}, labels: {pool: on-demand}, taints: [{key: nvidia.com/gpu, effect: NoSchedule}]}
    - {name: spot, count: 12, resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4}, labels: {pool: spot}, taints: [{key: nvidia.com/gpu, effect: NoSchedule}], lifetime: {exponential: 40h}}
steps:
  - apply: ../../../../scenarios/manifests/priority-classes.yaml
  - apply: ../../../../scenarios/manifests/team-queues.yaml
  - arrivals:
      name: batch
      apply: ../../../../scenarios/manifests/gpu-job.yaml
      count: ${each}
      every: {exponential: 10s}
      runtime: {lognormal: {median: 1h, p95: 3h}}
  - arrivals:
      name: product
      apply: ../../../../scenarios/manifests/gpu-job.yaml
      set:
        metadata.labels: {kueue.x-k8s.io/queue-name: product, kueue.x-k8s.io/priority-class: high}
        spec.rayClusterSpec.workerGroupSpecs.gpu.replicas: 2
      count: ${each}
      every: {exponential: 10s}
      runtime: {lognormal: {median: 1h, p95: 3h}}
  - await: batch
  - await: product
  - expect: {that: "queues.all(q, queues[q].pending + queues[q].admitted == 0)", within: 2000h}
  - expect: {that: "size(jobs) == 2 * ${each} && jobs.all(j, jobs[j].status == 'Complete')"}
