apiVersion: ray.io/v1
kind: RayService
metadata: {name: web}
spec:
  serveConfigV2: |
    applications:
      - name: app
        import_path: app:app
        route_prefix: /
        deployments: [{name: Echo, num_replicas: 2, max_replicas_per_node: 1, ray_actor_options: {num_cpus: 1}}]
  rayClusterConfig:
    rayVersion: 2.52.0
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers: [{name: head, image: "rayproject/ray:2.52.0", resources: {requests: {cpu: 300m, memory: 1G}, limits: {memory: 2G}}}]
    workerGroupSpecs:
      - groupName: small
        replicas: 1
        minReplicas: 1
        maxReplicas: 1
        rayStartParams: {num-cpus: "1"}
        template:
          spec:
            containers: [{name: worker, image: "rayproject/ray:2.52.0", resources: {requests: {cpu: 300m, memory: 1G}, limits: {memory: 1G}}}]
