# A scale-up voids the gang guarantee. The node has room for one more worker and the cluster asks for two,
# so neither should start. But the PodGroup still has its first size, and one does.
# It exits 1. With --set mended=true the operator keeps the PodGroup in step, and it holds.
apiVersion: raysim/v1
kind: Scenario
name: gang-scale-up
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
    - {name: node, count: 1, resources: {cpu: 4, memory: 32Gi}}
steps:
  - apply: manifests/gang-cluster.yaml
  - expect: {that: "clusters['gang'].readyWorkers == 2", within: 1m}
  - patch: {kind: RayCluster, name: gang, set: {spec.workerGroupSpecs.workers.replicas: 4}}
  - wait: 15s
  - expect:
      name: all or nothing
      that: clusters['gang'].readyWorkers == 4 || clusters['gang'].readyWorkers == 2
