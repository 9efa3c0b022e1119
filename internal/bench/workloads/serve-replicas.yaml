# tenfold 100: Serve replicas, with two requests a second for each
environment:
  nodePools: [{name: node, count: {{div .Size 32 | add 1}}, resources: {cpu: 64, memory: 512Gi}}]
  serve: {handlers: {Model: {cpu: 5ms, wait: 100ms}}}
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: web}
      spec:
        serveConfigV2: |
          applications:
            - {name: app, import_path: "web:app", deployments: [{name: Model, num_replicas: {{.Size}}, ray_actor_options: {num_cpus: 1}}]}
        rayClusterConfig:
          headGroupSpec:
            rayStartParams: {num-cpus: "0"}
            template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 4, memory: 4Gi}}}]}}
          workerGroupSpecs: [{groupName: w, replicas: {{div .Size 4}}, minReplicas: {{div .Size 4}}, maxReplicas: {{div .Size 4}}, template: *pod}]
  - expect: {that: services.web.ready && services.web.replicas == {{.Size}}, within: 24h}
  - wait: 1m
  - load: {service: web, rate: {{mul .Size 2}}, duration: 5m, client: {newConnections: true}}
  - expect: loads.main.total.errors == 0 && loads.main.total.rps > 1.9 * {{.Size}}.0
