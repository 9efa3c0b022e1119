apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: demo}
spec:
  rayVersion: 2.52.1
  enableInTreeAutoscaling: true
  autoscalerOptions: {version: "${autoscaler}", idleTimeoutSeconds: "${idle}"}
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template: &pod
      spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}]}
  workerGroupSpecs: [{groupName: small, replicas: 0, minReplicas: 0, maxReplicas: 4, rayStartParams: {}, template: *pod}]
