apiVersion: raysim/v1
kind: Scenario
description: The same loads on a handler that takes its requests in batches.
params: {timing: default, mode: batched, wait: 0ms, cpu: 0ms, batch: 1, headCPUs: 4, workers: 0, options: "", users: 1, rate: 1}
environment:
  timing: ${timing}
  nodePools: [{name: node, count: 1, resources: {cpu: 2, memory: 24Gi}}]
  serve: {handlers: {Model: {wait: "${wait}", batch: {size: "${batch}", timeout: 20ms}}}}
steps:
  - apply: app.yaml
  - expect: {name: ready, that: "services.web.ready && clusters.web.readyWorkers == ${workers}", within: 10m}
  - wait: 3s
  - load: {name: warm-up, service: web, users: "${users}", duration: 2s}
  - load: {name: closed, service: web, users: "${users}", duration: 12s}
  - load: {name: open, service: web, rate: "${rate}", duration: 12s}
