apiVersion: ray.io/v1
kind: RayService
metadata:
  name: web
spec:
  serveConfigV2: |
    applications:
      - name: app
        import_path: web:app
        deployments:
          - name: D
            ray_actor_options: {num_cpus: 1}
  rayClusterConfig:
    rayVersion: 2.52.1
    enableInTreeAutoscaling: true
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
            - {name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}
    workerGroupSpecs:
      - groupName: workers
        minReplicas: 1
        maxReplicas: 6
        template:
          spec:
            containers:
              - {name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}
