apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data:
  echo.py: |
    import asyncio

    from ray import serve


    @serve.deployment
    class Echo:
        async def __call__(self, request):
            await asyncio.sleep(0.02)
            return "ok"


    app = Echo.bind()
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: web}
spec:
  rayClusterDeletionDelaySeconds: 10
  serveConfigV2: |
    applications:
      - name: app
        import_path: echo:app
        route_prefix: /
        deployments:
          - name: Echo
            num_replicas: 1
            max_ongoing_requests: ${maxOngoing}
            ray_actor_options: {num_cpus: 0}
  rayClusterConfig:
    rayVersion: 2.52.1
    headGroupSpec:
      rayStartParams: {num-cpus: "1"}
      template:
        spec:
          containers:
            - name: ray
              image: rayproject/ray:2.52.1
              resources: {limits: {cpu: 2, memory: 4Gi}}
              env:
                - {name: PYTHONPATH, value: /run/app}
                - {name: RELEASE, value: "1"}
              volumeMounts: [{name: app, mountPath: /run/app}]
          volumes: [{name: app, configMap: {name: app}}]
