# A gang deadlocks after a scale-down. KubeRay sizes the PodGroup once, for three pods. The cluster
# shrinks to two and runs on, until its pods are evicted: the replacements then wait for a third for ever.
# It exits 1. With --set mended=true the operator keeps the PodGroup in step, and it holds.
apiVersion: raysim/v1
kind: Scenario
name: gang-scale-down
params:
  mended: false
environment:
  kuberay:
    version: 1.8.0
    batchScheduler: scheduler-plugins
    updatePodGroups: ${mended}
  coscheduling: {permitWaitingTime: 10s}
  timing: instant
  nodePools:
    - {name: node, count: 1, resources: {cpu: 8, memory: 32Gi}}
steps:
  - apply: manifests/gang-cluster.yaml
  - expect: {that: "clusters['gang'].readyWorkers == 2", within: 1m}
  - patch: {kind: RayCluster, name: gang, set: {spec.workerGroupSpecs.workers.replicas: 1}}
  - expect: {that: "clusters['gang'].workerPods == 1", within: 1m}
  - delete: {kind: Pod, selector: ray.io/cluster=gang}
  - wait: 2s
  - expect: {name: back after the eviction, that: "clusters['gang'].readyWorkers == 1", within: 20s}
