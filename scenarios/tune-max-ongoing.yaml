# The service of serve-gate.yaml, with a parameter in place of the manifest's value, to try settings that no file has:
#   raysim tune scenarios/tune-max-ongoing.yaml --vary maxOngoing=1,2,4,6,8,12,20,50
# It exits 1 as it is, with Serve's old default of 100. It is no gate, as it never plays what the manifest says.
apiVersion: raysim/v1
kind: Scenario
name: tune-max-ongoing
params:
  maxOngoing: 100
trials: 60
maxFlakeRate: 10%
environment:
  timing: instant
  nodePools:
    - {name: node, count: 2, resources: {cpu: 8, memory: 32Gi}, speed: 2}
  serve:
    handlers:
      Ranker: {cpu: {lognormal: {median: 36ms, p95: 70ms}}, wait: 80ms}
steps:
  - apply: manifests/search-service.yaml
    set:
      spec.serveConfigV2.applications.app.deployments.Ranker.max_ongoing_requests: ${maxOngoing}
  - expect: {that: services.search.ready, within: 5m}
  - load: {service: search, users: 32, duration: 30s}
  - expect: {name: throughput, that: loads.main.total.rps >= 160}
  - expect: {name: tail, that: loads.main.total.p99 < duration('350ms')}
