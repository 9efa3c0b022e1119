apiVersion: raysim/v1
kind: Scenario
name: dip
description: The look-back forgets stopped replicas, so under a steady load a downscale is followed by one too many.
params:
  app: slow
  options: "autoscaling_config: {min_replicas: 6, max_replicas: 6, target_ongoing_requests: 2, downscale_delay_s: 10}"
environment:
  nodePools: [{name: node, resources: {cpu: 2, memory: 24Gi}}]
  serve: {handlers: {Model: {wait: 2s}}}
steps:
  - apply: strained.yaml
  - expect: {that: services.web.ready && services.web.replicas == 6, within: 10m}
  - load: {name: main, service: web, timeout: 120s, background: true, users: 5, client: {newConnections: true}}
  - wait: 45s
  - patch:
      kind: RayService
      name: web
      set: {spec.serveConfigV2.applications.app.deployments.Model.autoscaling_config.min_replicas: 1}
  - expect: {name: down, that: services.web.replicas == 3, within: 35s}
  - expect: {name: dip, that: services.web.replicas == 2, within: 35s}
  - expect: {name: back, that: services.web.replicas == 3, within: 3m}
