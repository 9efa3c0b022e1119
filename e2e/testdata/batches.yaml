apiVersion: raysim/v1
kind: Scenario
name: batches
description: A batch closes on its timeout though the last still runs, so evenly spaced requests get batches of one.
params: {app: batched, options: "max_ongoing_requests: 32"}
environment:
  nodePools: [{name: node, resources: {cpu: 2, memory: 24Gi}}]
  serve: {handlers: {Model: {wait: 500ms, batch: {size: 8, timeout: 10ms}}}}
steps:
  - apply: strained.yaml
  - expect: {that: services.web.ready, within: 10m}
  - wait: 3s
  - load: {name: main, service: web, timeout: 120s, rate: 6, duration: 40s, client: {newConnections: true}}
  - expect: loads.main.total.rps < 4.5 && loads.main.total.p50 > duration('5s')
