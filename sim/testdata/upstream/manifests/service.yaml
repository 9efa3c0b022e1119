apiVersion: ray.io/v1
kind: RayService
metadata: {name: web}
spec:
  serveConfigV2: |
    applications:
      - name: shop
        import_path: shop:app
        route_prefix: /shop
        deployments: [{name: Till, user_config: {price: 3}, ray_actor_options: {num_cpus: 0.1}}]
      - name: sums
        import_path: sums:app
        route_prefix: /sums
        deployments: [{name: Adder, ray_actor_options: {num_cpus: 0.1}}]
  rayClusterConfig:
    rayVersion: 2.52.0
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers: [{name: head, image: "rayproject/ray:2.52.0", resources: {requests: {cpu: 1, memory: 2Gi}, limits: {memory: 3Gi}}}]
