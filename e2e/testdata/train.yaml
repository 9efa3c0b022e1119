apiVersion: raysim/v1
kind: Scenario
description: A run of Ray Train waits for the autoscaler, dies whole with one worker, and goes on if it may fail once.
params: {maxFailures: 1}
environment:
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}]
steps:
  - apply: two-groups.yaml
  - train: {name: fit, cluster: demo, workers: 2, resources: {CPU: 1}, duration: 90s, checkpointEvery: 20s, maxFailures: "${maxFailures}"}
  - expect: {that: work.fit.running == 1, within: 10m}
  - expect: clusters.demo.workerPods == 2
  - wait: 50s
  - delete: {kind: Pod, selector: ray.io/node-type=worker, count: 1}
  - await: {name: fit, within: 10m}
