apiVersion: raysim/v1
kind: Scenario
description: No rack has room for all the workers.
environment:
  timing: instant
  nodePools:
    - {name: a, count: 1, labels: {fabric: fast, rack: a}, resources: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2}}
    - {name: b, count: 1, labels: {fabric: fast, rack: b}, resources: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 2}}
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: gpu}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: team}
        spec:
          namespaceSelector: {}
          resourceGroups:
            - coveredResources: [cpu, memory, nvidia.com/gpu]
              flavors: [{name: gpu, resources: [{name: cpu, nominalQuota: 99}, {name: memory, nominalQuota: 1Ti}, {name: nvidia.com/gpu, nominalQuota: 99}]}]
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: a, labels: {kueue.x-k8s.io/queue-name: team}}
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
              metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}}
              spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi, nvidia.com/gpu: 1}}}]}
  - wait: 45s
