# Traffic rises tenfold in 10 s. Serve first has to ask for replicas, Ray for workers, and Cluster Autoscaler for a node.
# It exits 1: two minutes later, requests still wait for them. With --set minReplicas=4 --set nodes=2 it holds.
apiVersion: raysim/v1
kind: Scenario
name: serve-spike
params:
  minReplicas: 1
  nodes: 1
trials: 20
environment:
  nodePools:
    - {name: node, count: "${nodes}", min: 1, max: 4, autoscale: true, resources: {cpu: 6, memory: 32Gi}, speed: 2, pricePerHour: 0.3}
  serve:
    handlers:
      Ranker: {cpu: 40ms, wait: 80ms, startup: 15s}
steps:
  - apply: manifests/search-service.yaml
    set:
      spec.serveConfigV2.applications.app.deployments.Ranker:
        name: Ranker
        max_ongoing_requests: 8
        max_queued_requests: 20
        ray_actor_options: {num_cpus: 2}
        autoscaling_config: {min_replicas: "${minReplicas}", max_replicas: 8, target_ongoing_requests: 4}
  - expect: {that: services.search.ready, within: 10m}
  - load:
      service: search
      rate: {poisson: {steps: [{level: 10, for: 1m}, {level: 100, over: 10s}]}}
      background: true
      window: 10s
      client: {newConnections: true}
  - wait: 1m10s
  - expect: {name: recovery, that: "loads.main.errors == 0 && loads.main.p99 < duration('1s')", for: 20s, within: 2m}
