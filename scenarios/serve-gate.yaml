# A gate for CI: does the RayService, as its manifest has it now, still meet its targets? It exits 0.
#   raysim run scenarios/serve-gate.yaml --set max_ongoing_requests=1            fails, and says why
#   raysim tune scenarios/serve-gate.yaml --vary max_ongoing_requests=1..64:x2   the values that would hold
# Each request computes for about 20 ms and then awaits a store for 80 ms. With too low a limit, replicas stand idle while
# they await. With too high a one, each proxy piles its users onto the replica in its own pod, and the tail grows.
apiVersion: raysim/v1
kind: Scenario
name: serve-gate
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
  - expect: {that: services.search.ready, within: 5m}
  - load: {service: search, users: 32, duration: 30s}
  - expect: {name: throughput, that: loads.main.total.rps >= 160}
  - expect: {name: tail, that: loads.main.total.p99 < duration('350ms')}
