apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: demo}
spec:
  rayVersion: 2.52.1
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: v2, idleTimeoutSeconds: 600}
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}]}}
  workerGroupSpecs:
    - groupName: east
      replicas: 0
      minReplicas: 0
      maxReplicas: 2
      labels: {zone: east}
      rayStartParams: {}
      template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi}}}]}}
    - groupName: west
      replicas: 0
      minReplicas: 0
      maxReplicas: 2
      labels: {zone: west}
      rayStartParams: {}
      template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi}}}]}}
