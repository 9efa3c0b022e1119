apiVersion: raysim/v1
kind: Scenario
name: rps
description: Ten users load one replica whose handler takes 20 ms. With one request at a time it cannot reach 50 a second.
params: {maxOngoing: 20, users: 10, threshold: 50, timing: default}
environment:
  timing: ${timing}
  nodePools:
    - {name: node, count: 1, resources: {cpu: 2, memory: 32Gi}}
  serve:
    handlers:
      Echo: {mode: async, wait: 20ms}
steps:
  - apply: service.yaml
  - expect: {name: ready, that: "services['web'].ready", within: 10m}
  # The Service gets its endpoints a moment after the RayService is ready.
  - wait: 3s
  - load: {name: main, service: web, users: "${users}", duration: 15s}
  - expect: {that: "loads.main.total.errors == 0 && loads.main.total.rps >= ${threshold}"}
