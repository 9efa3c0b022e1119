# An autoscaling Ray cluster grows under CPU tasks and shrinks when idle, on six nodes that it shares.
# Start times vary and other tenants' pods come and go, so a few trials fail, and the report says why.
# It is within its flake limit and exits 0. Try --set tenantEvery=20s for a busier cluster.
apiVersion: raysim/v1
kind: Scenario
name: scale-down
params:
  tenantEvery: 30s
trials: 300
maxFlakeRate: 10%
environment:
  nodePools:
    - name: control-plane
      count: 3
      resources: {cpu: 4, memory: 16Gi}
      taints: [{key: node-role.kubernetes.io/control-plane, effect: NoSchedule}]
    - name: worker
      count: 3
      resources: {cpu: 8, memory: 24Gi}
steps:
  - apply: manifests/autoscaling-cluster.yaml
  - expect: {name: start, that: "clusters['demo'].readyWorkers == 1", within: 5m}
  - arrivals:
      apply: manifests/tenant-pod.yaml
      every: {exponential: "${tenantEvery}"}
      runtime: {lognormal: {median: 4m, p95: 10m}}
  - wait: 10m
  - tasks: {name: burst, cluster: demo, count: 3, resources: {CPU: 1}, duration: 3m}
  - expect: {name: scale-up, that: "clusters['demo'].readyWorkers >= 2", within: 2m}
  - await: burst
  - expect: {name: scale-down, that: "clusters['demo'].workerPods == 1 && clusters['demo'].readyWorkers == 1", within: 3m}
