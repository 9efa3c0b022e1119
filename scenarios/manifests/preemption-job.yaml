apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: low
  labels:
    kueue.x-k8s.io/queue-name: team
    kueue.x-k8s.io/priority-class: low
  annotations: {raysim/runtime: 60s}
spec:
  entrypoint: python train.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}  # Kueue 0.17 turns a missing one into null, which the CRD refuses.
      template:
        spec:
          containers:
            - name: ray-head
              image: rayproject/ray:2.52.1
              resources:
                limits: {cpu: 1, memory: 6Gi}
    workerGroupSpecs:
      - groupName: worker
        replicas: 1
        minReplicas: 1
        maxReplicas: 1
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: ray-worker
                image: rayproject/ray:2.52.1
                resources:
                  limits: {cpu: 1, memory: 5Gi}
