apiVersion: raysim/v1
kind: Scenario
description: A placement group makes the autoscaler add as many workers as its strategy needs.
params: {timing: default, autoscaler: v2, idle: 10, workers: 1, strategy: PACK}
environment:
  timing: ${timing}
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}]
steps:
  - apply: cluster.yaml
  # Once a task has run on the head, the times below leave out its start.
  - tasks: {name: warm-up, cluster: demo, resources: {CPU: 0}, duration: 1s}
  - await: warm-up
  - placementGroup: {name: burst, cluster: demo, strategy: "${strategy}", bundles: [{CPU: 1}, {CPU: 1}], duration: 15s}
  - expect: {name: scale-up, that: "work.burst.running > 0 && clusters.demo.readyWorkers == ${workers}", within: 10m}
  - await: burst
  - expect: {name: scale-down, that: clusters.demo.workerPods == 0, within: 10m}
