apiVersion: raysim/v1
kind: Scenario
description: A NodePool's limit leaves a worker without a node.
environment:
  timing: instant
  karpenter:
    zones: [east]
    instanceTypes: [{name: g, resources: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1}, pricePerHour: 1}]
steps:
  - apply:
      apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: gpu}
      spec:
        limits: {cpu: 6}
        template: {spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: []}}
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: a, labels: {}}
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
