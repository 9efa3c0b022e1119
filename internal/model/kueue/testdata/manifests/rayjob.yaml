apiVersion: ray.io/v1
kind: RayJob
metadata: {name: low, labels: {kueue.x-k8s.io/queue-name: red}}
spec:
  entrypoint: python train.py
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    headGroupSpec:
      rayStartParams: {}
      template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi}}}]}}
    workerGroupSpecs:
      - {groupName: worker, replicas: 3, rayStartParams: {}, template: *pod}
