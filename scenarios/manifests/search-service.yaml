# Four replicas of one deployment, each in a pod of its own.
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: search
spec:
  excludeHeadPodFromServeSvc: true
  serveConfigV2: |
    applications:
      - name: app
        import_path: search:app
        deployments:
          - name: Ranker
            num_replicas: 4
            max_ongoing_requests: 8
            ray_actor_options: {num_cpus: 2}
  rayClusterConfig:
    rayVersion: 2.52.1
    enableInTreeAutoscaling: true
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
            - name: head
              image: rayproject/ray:2.52.1
              resources:
                limits: {cpu: "2", memory: 8Gi}
    workerGroupSpecs:
      - groupName: workers
        minReplicas: 1
        maxReplicas: 10
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: rayproject/ray:2.52.1
                resources:
                  limits: {cpu: "2", memory: 4Gi}
