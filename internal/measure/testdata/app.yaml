apiVersion: v1
kind: ConfigMap
metadata: {name: app}
data:
  model.py: |
    import asyncio
    import time

    from ray import serve

    WAIT, CPU = (float(text.removesuffix("ms")) / 1000 for text in ("${wait}", "${cpu}"))


    def compute():
        until = time.thread_time() + CPU
        while time.thread_time() < until:
            pass


    @serve.deployment(name="Model")
    class Awaiting:
        async def __call__(self, request):
            compute()
            if WAIT:
                await asyncio.sleep(WAIT)
            return "ok"


    @serve.deployment(name="Model")
    class Blocking:
        def __call__(self, request):
            compute()
            time.sleep(WAIT)
            return "ok"


    @serve.deployment(name="Model")
    class Batched:
        @serve.batch(max_batch_size=${batch}, batch_wait_timeout_s=0.02)
        async def __call__(self, requests):
            await asyncio.sleep(WAIT)
            return ["ok"] * len(requests)


    globals().update({"async": Awaiting.bind(), "sync": Blocking.bind(), "batched": Batched.bind()})
---
apiVersion: ray.io/v1
kind: RayService
metadata: {name: web}
spec:
  rayClusterDeletionDelaySeconds: 10
  serveConfigV2: |
    applications:
      - name: app
        import_path: model:${mode}
        route_prefix: /
        deployments:
          - {name: Model, ray_actor_options: {num_cpus: 1}, ${options}}
  rayClusterConfig:
    rayVersion: 2.52.1
    headGroupSpec:
      rayStartParams: {num-cpus: "0${headCPUs}"}
      template: &pod
        spec:
          containers:
            - name: ray
              image: rayproject/ray:2.52.1
              # No limit, as the lab has none.
              resources: {requests: {cpu: 100m, memory: 2Gi}}
              env: [{name: PYTHONPATH, value: /run/app}, {name: RELEASE, value: "1"}]
              volumeMounts: [{name: app, mountPath: /run/app}]
          volumes: [{name: app, configMap: {name: app}}]
    workerGroupSpecs:
      - {groupName: small, replicas: "${workers}", minReplicas: 0, maxReplicas: 2, rayStartParams: {num-cpus: "1"}, template: *pod}
