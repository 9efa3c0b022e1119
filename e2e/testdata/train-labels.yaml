apiVersion: raysim/v1
kind: Scenario
description: The autoscaler grows the group whose labels a training run selects, and no other.
environment:
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}]
steps:
  - apply: two-groups.yaml
  - train: {name: fit, cluster: demo, workers: 2, resources: {CPU: 1}, labelSelector: {zone: west}, duration: 10m}
  - expect: {that: work.fit.running == 1, within: 10m}
  - expect: {that: "size(objects('Pod', 'ray.io/group=west')) == 2 && clusters.demo.workerPods == 2", for: 15s}
