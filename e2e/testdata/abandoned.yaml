apiVersion: raysim/v1
kind: Scenario
name: abandoned
description: After an overload, a handler that blocks still runs the requests whose clients have left.
params: {app: blocking, options: "max_ongoing_requests: 5"}
environment:
  nodePools: [{name: node, resources: {cpu: 2, memory: 24Gi}}]
  serve: {handlers: {Model: {wait: 1s, mode: sync}}}
steps:
  - apply: strained.yaml
  - expect: {that: services.web.ready, within: 10m}
  - wait: 3s
  - load: {name: main, service: web, timeout: 3500ms, rate: 1.6, duration: 60s, client: {newConnections: true}}
  - load: {name: after, service: web, timeout: 120s, users: 1, duration: 50s, client: {newConnections: true}}
  - expect: loads.main.total.errorShare > 0.85 && loads.after.total.rps < 0.6
