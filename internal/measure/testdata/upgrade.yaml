apiVersion: raysim/v1
kind: Scenario
description: A new cluster takes over at once, under load.
params: {timing: default, mode: async, wait: 20ms, cpu: 0ms, batch: 1, headCPUs: 4, workers: 0, options: "num_replicas: 1"}
environment:
  timing: ${timing}
  nodePools: [{name: node, count: 1, resources: {cpu: 2, memory: 24Gi}}]
  serve: {handlers: {Model: {wait: "${wait}"}}}
steps:
  - apply: app.yaml
  - expect: {name: ready, that: services.web.ready, within: 10m}
  - wait: 3s
  - load: {name: main, service: web, rate: 10, background: true, window: 5s, client: {newConnections: true}}
  - wait: 3s
  - patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.ray.env.RELEASE.value: "2"}}
  - expect: {that: services.web.upgrading, within: 1m}
  - expect: {name: upgrade, that: "!services.web.upgrading", within: 10m}
  - expect: {name: cluster-gone, that: pods.running == 1, within: 5m}
  - wait: 3s
  - stop: main
