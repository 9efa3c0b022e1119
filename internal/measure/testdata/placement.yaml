apiVersion: raysim/v1
kind: Scenario
description: Ray fills a worker to one half before it takes the next. The autoscaler shows that, by the workers that it keeps.
params: {timing: default, autoscaler: v2, idle: 10, tasks: 2, kept: 1}
environment:
  timing: ${timing}
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}]
steps:
  - {apply: cluster.yaml, set: {spec.workerGroupSpecs.small.rayStartParams: {num-cpus: "4"}}}
  - requestResources: {cluster: demo, cpus: 8}
  - expect: {that: clusters.demo.readyWorkers == 2, within: 10m}
  - tasks: {name: held, cluster: demo, count: "${tasks}", resources: {CPU: 1}, duration: 10m}
  - expect: {that: "work.held.running == ${tasks}", within: 5m}
  - requestResources: {cluster: demo, cpus: 0}
  - wait: 25s
  - expect: {that: "clusters.demo.workerPods == ${kept}", within: 10s, for: 5s}
