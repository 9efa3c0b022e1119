apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: gang
  labels:
    ray.io/gang-scheduling-enabled: "true"
spec:
  rayVersion: 2.52.1
  headGroupSpec:
    rayStartParams: {}
    template:
      spec:
        containers:
          - name: ray-head
            image: rayproject/ray:2.52.1
            resources:
              requests: {cpu: 1, memory: 4Gi}
              limits: {cpu: 1, memory: 4Gi}
  workerGroupSpecs:
    - groupName: workers
      replicas: 2
      minReplicas: 1
      maxReplicas: 4
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: ray-worker
              image: rayproject/ray:2.52.1
              resources:
                requests: {cpu: 1, memory: 2Gi}
                limits: {cpu: 1, memory: 2Gi}
