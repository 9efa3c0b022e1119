apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: batch
    kueue.x-k8s.io/priority-class: low
spec:
  entrypoint: python train.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}
      template:
        spec:
          containers:
            - name: ray-head
              image: rayproject/ray:2.52.1-gpu
              resources:
                limits: {cpu: 1, memory: 4Gi}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: ray-worker
                image: rayproject/ray:2.52.1-gpu
                resources:
                  limits: {cpu: 6, memory: 24Gi, nvidia.com/gpu: 1}
