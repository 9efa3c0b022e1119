# Two queues of 4 CPUs each, on nodes of the pool main, and a class of priority 1000.
apiVersion: v1
kind: List
items:
  - {apiVersion: v1, kind: Node, metadata: {name: big, labels: {pool: main}}, status: {allocatable: {cpu: 64, memory: 256Gi, pods: 110, nvidia.com/gpu: 4}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: main}, spec: {nodeLabels: {pool: main}}}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: high}, value: 1000}
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: red}, spec: {clusterQueue: red}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: red}
    spec:
      namespaceSelector: {}
      resourceGroups:
        - coveredResources: [cpu, memory, nvidia.com/gpu]
          flavors: [{name: main, resources: [{name: cpu, nominalQuota: 4}, {name: memory, nominalQuota: 64Gi}, {name: nvidia.com/gpu, nominalQuota: 4}]}]
  - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: blue}, spec: {clusterQueue: blue}}
  - apiVersion: kueue.x-k8s.io/v1beta2
    kind: ClusterQueue
    metadata: {name: blue}
    spec:
      namespaceSelector: {}
      resourceGroups:
        - coveredResources: [cpu, memory, nvidia.com/gpu]
          flavors: [{name: main, resources: [{name: cpu, nominalQuota: 4}, {name: memory, nominalQuota: 64Gi}, {name: nvidia.com/gpu, nominalQuota: 4}]}]
