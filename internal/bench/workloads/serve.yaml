# tenfold 2000: Seconds of load on Serve
{{/* Fifty users on a handler that does nothing, for Size seconds. No recorded setting gave real Serve a higher rate. */}}
environment:
  timing: instant
  nodePools: [{name: host, resources: {cpu: 2, memory: 24Gi}}]
steps:
  - apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: app}
      data:
        app.py: |
          from ray import serve

          @serve.deployment
          class D:
              async def __call__(self, request):
                  return "ok"

          app = D.bind()
  - apply:
      apiVersion: ray.io/v1
      kind: RayService
      metadata: {name: web}
      spec:
        serveConfigV2: "applications: [{name: app, import_path: 'app:app', deployments: [{name: D, max_ongoing_requests: 20}]}]"
        rayClusterConfig:
          headGroupSpec:
            template:
              spec:
                containers:
                  - name: ray
                    image: rayproject/ray:2.52.1
                    resources: {limits: {cpu: 2, memory: 8Gi}}
                    env: [{name: PYTHONPATH, value: /run/app}]
                    volumeMounts: [{name: app, mountPath: /run/app}]
                volumes: [{name: app, configMap: {name: app}}]
  - expect: {that: "services['web'].ready", within: 5m}
  - wait: 5s
  - load: {service: web, users: 50, duration: {{.Size}}s}
