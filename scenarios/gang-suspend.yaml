# A PodGroup outlives a suspend. The cluster is suspended, made smaller and resumed, and its
# two pods then wait for the third that the old PodGroup still counts on.
# It exits 1. With --set mended=true the operator deletes the PodGroup on suspending, and it holds.
apiVersion: raysim/v1
kind: Scenario
name: gang-suspend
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
  - patch: {kind: RayCluster, name: gang, set: {spec.suspend: true}}
  - expect: {that: "clusters['gang'].workerPods == 0", within: 1m}
  - wait: 5s
  - patch: {kind: RayCluster, name: gang, set: {spec.workerGroupSpecs.workers.replicas: 1, spec.suspend: false}}
  - expect: {name: resumed, that: "clusters['gang'].readyWorkers == 1", within: 30s}
