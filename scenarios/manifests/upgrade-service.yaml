# A service with the settings of the one in KubeRay's incremental-upgrade tests.
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: web
spec:
  rayClusterDeletionDelaySeconds: 0
  upgradeStrategy:
    type: NewClusterWithIncrementalUpgrade
    clusterUpgradeOptions: {gatewayClassName: istio, maxSurgePercent: 50, stepSizePercent: 25, intervalSeconds: 2}
  serveConfigV2: |
    applications:
      - name: app
        import_path: web:app
        route_prefix: /test
        deployments:
          - name: SimpleDeployment
            max_ongoing_requests: 6
            ray_actor_options: {num_cpus: 2}
            autoscaling_config: {min_replicas: 1, max_replicas: 2, target_ongoing_requests: 2, upscale_delay_s: 0.5}
  rayClusterConfig:
    rayVersion: 2.55.0
    enableInTreeAutoscaling: true
    autoscalerOptions: {version: v2}
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
            - {name: head, image: "rayproject/ray:2.55.0"}
    workerGroupSpecs:
      - groupName: workers
        replicas: 1
        minReplicas: 1
        maxReplicas: 2
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: rayproject/ray:2.55.0
                resources:
                  requests: {cpu: "2", memory: 2Gi}
                  limits: {cpu: "2", memory: 2Gi}
