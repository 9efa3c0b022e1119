apiVersion: raysim/v1
kind: Scenario
name: upgrade
description: KubeRay moves a RayService to a new cluster and deletes the old one, under load.
params: {maxOngoing: 20, timing: default}
environment:
  timing: ${timing}
  nodePools:
    - {name: node, count: 1, resources: {cpu: 4, memory: 32Gi}}
  serve:
    handlers:
      Echo: {mode: async, wait: 20ms}
steps:
  - apply: service.yaml
  - expect: {name: ready, that: "services['web'].ready", within: 10m}
  - wait: 3s
  - load: {name: main, service: web, rate: 10, background: true, window: 5s, client: {newConnections: true}}
  - wait: 5s
  - patch: {kind: RayService, name: web, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.ray.env.RELEASE.value: "2"}}
  - expect: {that: "services['web'].upgrading", within: 1m}
  - expect: {name: upgrade, that: "!services['web'].upgrading", within: 10m}
  - expect: {name: old-cluster-gone, that: pods.running == 1, within: 5m}
  - expect: {that: loads.main.rps >= 9, for: 5s, within: 1m}
  - stop: main
  - expect: {that: loads.main.total.errors == 0}
