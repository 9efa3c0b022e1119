apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: c, labels: {kueue.x-k8s.io/queue-name: red}}
spec:
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {requests: {cpu: 1}}}]}}
  workerGroupSpecs:
    - groupName: small
      replicas: 1
      maxReplicas: 9
      rayStartParams: {}
      template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1}}}]}}
