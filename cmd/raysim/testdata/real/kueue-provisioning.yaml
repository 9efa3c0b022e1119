apiVersion: raysim/v1
kind: Scenario
description: A workload has its quota, and waits for its ProvisioningRequest.
environment:
  timing: instant
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 64Gi, nvidia.com/gpu: 2}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: gpu}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ProvisioningRequestConfig
        metadata: {name: nodes}
        spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, managedResources: [nvidia.com/gpu]}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: AdmissionCheck
        metadata: {name: nodes}
        spec:
          controllerName: kueue.x-k8s.io/provisioning-request
          parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: team}
        spec:
          namespaceSelector: {}
          admissionChecksStrategy: {admissionChecks: [{name: nodes}]}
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
              metadata: {}
              spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi, nvidia.com/gpu: 4}}}]}
  - wait: 45s
