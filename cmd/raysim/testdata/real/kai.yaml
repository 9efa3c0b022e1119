apiVersion: raysim/v1
kind: Scenario
description: A gang would take its queue over the limit.
environment:
  timing: instant
  kuberay: {batchScheduler: kai-scheduler}
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 2}}]
steps:
  - apply:
      apiVersion: scheduling.run.ai/v2
      kind: Queue
      metadata: {name: team}
      spec: {resources: {cpu: {quota: -1, limit: -1}, memory: {quota: -1, limit: -1}, gpu: {quota: 1, limit: 1}}}
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: a, labels: {kai.scheduler/queue: team}}
      spec:
        headGroupSpec:
          rayStartParams: {}
          template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi}}}]}}
        workerGroupSpecs:
          - groupName: gpu
            replicas: 2
            minReplicas: 2
            rayStartParams: {}
            template:
              metadata: {}
              spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi, nvidia.com/gpu: 1}}}]}
  - wait: 45s
