{{/* Ten users on a handler that does nothing, for Size seconds. */}}
environment:
  timing: instant
  nodePools: [{name: host, resources: {cpu: 2, memory: 24Gi}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: web}
      spec:
        serveConfigV2: "applications: [{name: app, import_path: 'app:app', deployments: [{name: D, max_ongoing_requests: 20}]}]"
        rayClusterConfig:
          headGroupSpec: {template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 8Gi}}}]}}}
  - expect: {that: "services['web'].ready", within: 5m}
  - load: {service: web, users: 10, duration: {{.Size}}s}
