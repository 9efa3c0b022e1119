apiVersion: raysim/v1
kind: Scenario
description: Users make Serve add a replica, for which Ray may have to add a worker. Both go when the users have.
params: {timing: default, mode: async, wait: 500ms, cpu: 0ms, batch: 1, headCPUs: 4, workers: 0, options: "max_ongoing_requests: 2, autoscaling_config: {min_replicas: 1, max_replicas: 2, target_ongoing_requests: 1, upscale_delay_s: 5, downscale_delay_s: 10, look_back_period_s: 10, metrics_interval_s: 2}", added: 0}
environment:
  timing: ${timing}
  nodePools: [{name: node, count: 1, resources: {cpu: 2, memory: 24Gi}}]
  serve: {handlers: {Model: {wait: "${wait}"}}}
steps:
  - apply: app.yaml
    set:
      spec.rayClusterConfig.enableInTreeAutoscaling: true
      spec.rayClusterConfig.autoscalerOptions: {version: v2, idleTimeoutSeconds: 10, resources: {requests: {cpu: 100m}}}
  - expect: {name: ready, that: services.web.ready, within: 10m}
  - wait: 3s
  - load: {name: main, service: web, users: 4, background: true, window: 3s}
  - expect: {name: second-replica, that: loads.main.rps > 5.5, within: 5m}
  - expect: {that: "clusters.web.readyWorkers == ${added}", within: 5m}
  - stop: main
  - expect: {name: workers-gone, that: clusters.web.workerPods == 0, within: 10m}
