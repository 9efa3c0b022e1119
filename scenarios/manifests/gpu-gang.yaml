apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: gang
  labels:
    ray.io/gang-scheduling-enabled: "true"
    yunikorn.apache.org/app-id: gang
spec:
  rayVersion: 2.52.1
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template:
      spec:
        containers:
          - name: ray-head
            image: rayproject/ray:2.52.1
            resources:
              limits: {cpu: 2, memory: 8Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 4
      minReplicas: 4
      maxReplicas: 8
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: ray-worker
              image: rayproject/ray:2.52.1
              resources:
                limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1}
