apiVersion: raysim/v1
kind: Scenario
description: A gang of Kubernetes' own is one GPU short.
environment:
  timing: instant
  kuberay: {batchScheduler: kubernetes}
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 2}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: a, labels: {ray.io/gang-scheduling-enabled: "true"}}
      spec:
        headGroupSpec:
          rayStartParams: {}
          template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi}}}]}}
        workerGroupSpecs:
          - groupName: gpu
            replicas: 3
            minReplicas: 3
            rayStartParams: {}
            template:
              metadata: {}
              spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi, nvidia.com/gpu: 1}}}]}
  - wait: 45s
