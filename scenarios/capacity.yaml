# A week of 2,000 GPU RayJobs from three teams that share a cohort, on on-demand and spot nodes.
#   raysim run scenarios/capacity.yaml     who waits, who is preempted, what it costs
#   raysim plan scenarios/capacity.yaml    the cheapest pools, and quotas, that keep the waits below in nine weeks of ten
apiVersion: raysim/v1
kind: Scenario
name: capacity
maxFlakeRate: 10%
environment:
  kueue:
    # Quota knows nothing of nodes. This takes it back from a job whose pods find none.
    waitForPodsReady: {timeout: 20m}
  nodePools:
    - name: heads
      count: 4
      resources: {cpu: 32, memory: 128Gi}
      pricePerHour: 1.5
    - name: on-demand
      count: 14
      min: 4
      max: 24
      resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4}
      labels: {pool: on-demand}
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
      pricePerHour: 12.5
    - name: spot
      count: 12
      min: 0
      max: 24
      resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4}
      labels: {pool: spot}
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
      pricePerHour: 4.2
      lifetime: {exponential: 40h}
steps:
  - apply: manifests/priority-classes.yaml
  - apply: manifests/team-queues.yaml
  - arrivals:
      name: product
      apply: manifests/gpu-job.yaml
      set:
        metadata.labels: {kueue.x-k8s.io/queue-name: product, kueue.x-k8s.io/priority-class: high}
        spec.rayClusterSpec.workerGroupSpecs.gpu.replicas: 2
      count: 400
      every: {exponential: 25m}
      runtime: {lognormal: {median: 1h, p95: 3h}}
  - arrivals:
      name: research
      apply: manifests/gpu-job.yaml
      set:
        metadata.labels: {kueue.x-k8s.io/queue-name: research, kueue.x-k8s.io/priority-class: low}
        spec.rayClusterSpec.workerGroupSpecs.gpu.replicas: 2
        spec.rayClusterSpec.workerGroupSpecs.gpu.template.spec.containers.ray-worker.resources.limits:
          {cpu: 24, memory: 96Gi, nvidia.com/gpu: 4}
      count: 400
      every: {exponential: 25m}
      runtime: {lognormal: {median: 90m, p95: 5h}}
  - arrivals:
      name: batch
      apply: manifests/gpu-job.yaml
      count: 1200
      every: {exponential: 500s}
      runtime: {lognormal: {median: 90m, p95: 6h}}
  # The week, and a day for its last jobs. An await would make every pool's bill hang on the one longest job.
  - wait: 8d
  - expect: {name: product starts at once, that: "queues['product'].waitP95 < duration('20m')"}
  - expect: {name: research starts the same day, that: "queues['research'].waitP95 < duration('4h')"}
  - expect: {name: batch starts overnight, that: "queues['batch'].waitP95 < duration('12h')"}
