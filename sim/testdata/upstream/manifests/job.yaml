apiVersion: ray.io/v1
kind: RayJob
metadata: {name: job, annotations: {raysim/runtime: 10s}}
spec:
  entrypoint: python job.py
  rayClusterSpec:
    rayVersion: 2.52.0
    headGroupSpec:
      rayStartParams: {}
      template:
        spec:
          containers:
            - {name: head, image: "rayproject/ray:2.52.0", resources: {requests: {cpu: 300m, memory: 1G}, limits: {cpu: 500m, memory: 2G}}}
    workerGroupSpecs:
      - groupName: small
        replicas: 1
        minReplicas: 1
        maxReplicas: 1
        rayStartParams: {num-cpus: "1"}
        template:
          spec:
            containers:
              - {name: worker, image: "rayproject/ray:2.52.0", resources: {requests: {cpu: 300m, memory: 1G}, limits: {cpu: 500m, memory: 1G}}}
