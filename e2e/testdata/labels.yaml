apiVersion: raysim/v1
kind: Scenario
description: The autoscaler grows the group whose labels a task selects, and no other.
environment:
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}]
steps:
  - apply: two-groups.yaml
  - tasks: {name: west, cluster: demo, count: 1, labelSelector: {zone: west}, duration: 10m}
  - tasks: {name: north, cluster: demo, count: 1, labelSelector: {zone: north}, duration: 10m}
  - expect: {that: work.west.running == 1, within: 10m}
  - expect: {that: "size(objects('Pod', 'ray.io/group=west')) == 1 && clusters.demo.workerPods == 1 && work.north.running == 0", for: 15s}
