apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data:
  strained.py: |
    import asyncio
    import time

    from ray import serve


    @serve.deployment(name="Model")
    class Batched:
        @serve.batch(max_batch_size=8, batch_wait_timeout_s=0.01)
        async def __call__(self, requests):
            await asyncio.sleep(0.5)
            return ["ok"] * len(requests)


    @serve.deployment(name="Model")
    class Blocking:
        def __call__(self, request):
            time.sleep(1)
            return "ok"


    batched, blocking = Batched.bind(), Blocking.bind()
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: web}
spec:
  serveConfigV2: |
    applications:
      - name: app
        import_path: strained:${app}
        route_prefix: /
        deployments:
          - {name: Model, ray_actor_options: {num_cpus: 0}, ${options}}
  rayClusterConfig:
    rayVersion: 2.52.1
    headGroupSpec:
      rayStartParams: {num-cpus: "1"}
      template:
        spec:
          containers:
            - name: ray
              image: rayproject/ray:2.52.1
              resources: {limits: {cpu: 2, memory: 8Gi}}
              env: [{name: PYTHONPATH, value: /run/app}]
              volumeMounts: [{name: app, mountPath: /run/app}]
          volumes: [{name: app, configMap: {name: app}}]
