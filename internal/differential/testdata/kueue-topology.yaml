seed: 731067
parts: [Kueue's topologies, Deployment, Job, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 19}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node gpu-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4 ready=2
      + Pod deployment/w0 Pending Unschedulable
      + Pod deployment/w0 Pending Unschedulable
      + Pod deployment/w0 Running on=gpu-0 ready
      + Pod deployment/w0 Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-0] 3}]]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w2, labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w2 Running on=b-1 ready
  - do: 'patch: {kind: Node, name: a-0, set: {spec.unschedulable: true}}'
    then: |
      - Node a-0
      + Node a-0 cordoned
---
seed: 731049
parts: [Kueue's topologies, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 28}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node b-2
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=b-1 ready
      + Pod deployment/w0 Running on=b-2 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, activeDeadlineSeconds: 7, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed] domains=[[{[a-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-1 ready
      + Pod job/w2 Running on=a-2 ready
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=3 ready=3
      - Pod deployment/w0 Running on=b-0 ready
      - Pod deployment/w0 Running on=b-1 ready
      - Pod deployment/w0 Running on=b-2 ready
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
---
seed: 731009
parts: [Kueue's topologies, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node gpu-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=b-1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=2 ready=2
      - Pod deployment/w0 Running on=b-0 ready
      - Pod deployment/w0 Running on=b-1 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-1 ready
      + Pod deployment/w2 Running on=gpu-0 ready
  - do: 'patch: {kind: Node, name: gpu-0, set: {spec.unschedulable: true}}'
    then: |
      - Node gpu-0
      + Node gpu-0 cordoned
---
seed: 731054
parts: [Kueue's topologies, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 25}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[b-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[b-0] 2}]]
  - do: 'patch: {kind: Node, name: a-1, set: {spec.taints: [{key: broken, effect: NoExecute}]}}'
    then: |
      - Node a-1
      + Node a-1 taints=[broken:NoExecute]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 1, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w2 replicas=1 ready=1
      + Pod deployment/w2 Running on=a-2 ready
---
seed: 731073
parts: [Kueue's topologies, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node b-1
      + Node b-2
      + Node gpu-0
      + Node gpu-1
      + Node gpu-2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=gpu-0 ready
      + Pod job/w0 Running on=gpu-1 ready
      + Pod job/w0 Running on=gpu-2 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=gpu-0 ready
      + Pod job/w1 Running on=gpu-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[gpu-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=gpu-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[gpu-0] 1}]]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      + Job w1 parallelism=2 active=2 ready=2 failed=1
---
seed: 731026
parts: [Kueue's topologies, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 19}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-2 ready
      + Pod deployment/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[b-0] 2}]]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=a-1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w2 suspend parallelism=3
      + Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'patch: {kind: Job, name: w2, set: {spec.parallelism: 4}}'
    then: |
      - Job w2 suspend parallelism=3
      + Job w2 suspend parallelism=4
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 4}}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      + Job w1 parallelism=4 active=2 ready=2
---
seed: 731069
parts: [Kueue's topologies, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 29}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node b-2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-0] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-0] 1}]]
  - do: 'complete: {kind: Job, name: w1}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6.5] conditions=[Active:Ready]
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=a-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-0] 1}]]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:10] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w3}, spec: {replicas: 4, selector: {matchLabels: {app: w3}}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w3 replicas=4 ready=4
      + Pod deployment/w3 Running on=a-1 ready
      + Pod deployment/w3 Running on=a-2 ready
      + Pod deployment/w3 Running on=b-1 ready
      + Pod deployment/w3 Running on=b-2 ready
---
seed: 731008
parts: [Kueue's topologies, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 30}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 1, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=1 ready=1
      + Pod deployment/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=a-1 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:0.5] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=gpu-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[gpu-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:0.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-0] 3}]]
  - do: 'complete: {kind: Job, name: w3, outcome: failed}'
    then: |
      - Job w3 parallelism=3 active=3 ready=3
      + Job w3 parallelism=3 active=3 ready=3 failed=3
      + Pod job/w3 Failed on=b-0
      + Pod job/w3 Failed on=b-0
      + Pod job/w3 Failed on=b-0
---
seed: 731032
parts: [Kueue's topologies, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 30}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node b-0
      + Node b-1
      + Node gpu-0
      + Node gpu-1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-1 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=gpu-0 ready
      + Pod job/w1 Running on=gpu-1 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-1 ready
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-1 ready
      + Job w0 suspend parallelism=3
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=a-1 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 4}}]'
    then: |
      + Job w3 parallelism=2 succeeded=4 conditions=[Complete:CompletionsReached]
      + Pod job/w3 Succeeded on=a-0
      + Pod job/w3 Succeeded on=a-0
      + Pod job/w3 Succeeded on=a-0
      + Pod job/w3 Succeeded on=a-0
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 2}]]
---
seed: 731031
parts: [Kueue's topologies, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 16}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node b-0
      + Node b-1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-1 ready
      + Pod job/w1 Running on=a-1 ready
      + Pod job/w1 Running on=a-1 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-1] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 0, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:11] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-0] 3}]]
  - do: 'patch: {kind: Node, name: a-1, set: {spec.taints: [{key: broken, effect: NoExecute}]}}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      - Node a-1
      - Pod job/w1 Running on=a-1 ready
      - Pod job/w1 Running on=a-1 ready
      - Pod job/w1 Running on=a-1 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-1] 3}]]
      + Job w1 parallelism=3 active=3 ready=3 failed=3
      + Node a-1 taints=[broken:NoExecute]
      + Pod job/w1 Running on=b-1 ready
      + Pod job/w1 Running on=b-1 ready
      + Pod job/w1 Running on=b-1 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-1] 3}]]
  - do: 'complete: {kind: Job, name: w0}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:11] conditions=[Active:Ready]
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:9] conditions=[Active:Ready]
      + Job w0 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 2}]]
  - do: 'patch: {kind: Node, name: a-1, set: {spec.taints: [{key: broken, effect: NoExecute}]}}'
  - do: 'complete: {kind: Job, name: w1}'
---
seed: 731034
parts: [Kueue's topologies, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 26}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node b-1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:9.5] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-0] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w2 suspend parallelism=3
      + Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:9.5] conditions=[Active:Ready]
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 3}]]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + RayCluster w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 0] conditions=[QuotaReserved] domains=[[{[a-0] 1}]]
---
seed: 731050
parts: [Kueue's topologies, Pod, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 20}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node b-1
      + Node b-2
      + Node gpu-0
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}]'
    then: |
      + Pod w0 Running on=b-1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-0] 3}]]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-1 ready
      + Pod deployment/w2 Running on=b-2 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w3 parallelism=2 active=2 ready=2
      + Pod job/w3 Running on=b-1 ready
      + Pod job/w3 Running on=b-1 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[b-1] 2}]]
  - do: 'delete: {kind: Job, name: w3}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      - Job w3 parallelism=2 active=2 ready=2
      - Pod job/w3 Running on=b-1 ready
      - Pod job/w3 Running on=b-1 ready
      - Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[b-1] 2}]]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      - Job w1 parallelism=3 active=3 ready=3
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=a-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-0] 3}]]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:Deactivated]
  - do: 'delete: {kind: Deployment, name: w2}'
    then: |
      - Deployment w2 replicas=3 ready=3
      - Pod deployment/w2 Running on=b-0 ready
      - Pod deployment/w2 Running on=b-1 ready
      - Pod deployment/w2 Running on=b-2 ready
---
seed: 731014
parts: [Kueue's topologies, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 28}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node b-1
      + Node b-2
      + Node gpu-0
      + Node gpu-1
      + Node gpu-2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=gpu-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[gpu-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, backoffLimit: 1, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=2 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=a-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
  - do: 'fail: {selector: app=w1, count: 1, exitCode: 1}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=gpu-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[gpu-0] 1}]]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w1 parallelism=1 failed=1 conditions=[Failed:BackoffLimitExceeded]
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Failed] domains=[[{[gpu-0] 1}]]
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
    then: |
      - Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Failed] domains=[[{[gpu-0] 1}]]
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] inactive conditions=[QuotaReserved Finished:Failed] domains=[[{[gpu-0] 1}]]
---
seed: 731042
parts: [Kueue's topologies, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 17}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node gpu-0
      + Node gpu-1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[gpu-0] 1}]]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-1 ready
      + Pod raycluster/w1/w Running on=a-1 ready
      + Pod raycluster/w1/w Running on=a-1 ready
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[a-1] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-2 ready
      + Pod job/w2 Running on=a-2 ready
      + Pod job/w2 Running on=a-2 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-2] 3}]]
  - do: 'complete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w2 Running on=a-2 ready
      - Pod job/w2 Running on=a-2 ready
      - Pod job/w2 Running on=a-2 ready
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-2] 3}]]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + Job w2 parallelism=3 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=a-2
      + Pod job/w2 Succeeded on=a-2
      + Pod job/w2 Succeeded on=a-2
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-2] 3}]]
  - do: 'delete: {kind: RayCluster, name: w1}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      - Pod raycluster/w1/w Running on=a-1 ready
      - Pod raycluster/w1/w Running on=a-1 ready
      - Pod raycluster/w1/w Running on=a-1 ready
      - RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[a-1] 3}]]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
---
seed: 731036
parts: [Kueue's topologies, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 26}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node gpu-0
      + Node gpu-1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[a-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=gpu-1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:5] conditions=[Active:Ready]
      + Job w3 parallelism=1 active=1 ready=1
      + Pod job/w3 Running on=a-1 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-1] 1}]]
---
seed: 731045
parts: [Kueue's topologies, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 15}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node b-1
      + Node b-2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-0] 1}]]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[a-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-0] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=4 usage=[any/cpu:12] conditions=[Active:Ready]
      + Job w3 parallelism=1 active=1 ready=1
      + Pod job/w3 Running on=b-1 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[b-1] 1}]]
---
seed: 731021
parts: [Kueue's topologies, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 24}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5.2] conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:3] desired=3 ready=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 3}]]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 3}}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5.2] conditions=[Active:Ready]
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - Pod raycluster/w1/w Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:3] desired=3 ready=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      - Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 3}]]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[b-0] 2}]]
      + Workload raycluster/w1 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InClusterQueue]
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      + Job w0 parallelism=2 active=2 ready=2 failed=2
      + Pod job/w0 Failed on=a-0
      + Pod job/w0 Failed on=a-0
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayCluster w1 suspend replicas=[w:4] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'complete: {kind: Job, name: w0}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      - Job w0 parallelism=2 active=2 ready=2 failed=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - RayCluster w1 suspend replicas=[w:4] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
      - Workload raycluster/w1 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InClusterQueue]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:8.2] conditions=[Active:Ready]
      + Job w0 parallelism=2 succeeded=2 failed=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + RayCluster w1 replicas=[w:4] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 2}]]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 4] conditions=[QuotaReserved !Evicted:QuotaReserved !Preempted:QuotaReserved] domains=[[{[b-0] 1}] [{[a-0] 3} {[b-0] 1}]]
---
seed: 731018
parts: [Kueue's topologies, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 20}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node b-0
      + Node b-1
      + Node gpu-0
      + Node gpu-1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 succeeded=4 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 3}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=gpu-0 ready
      + Pod job/w2 Running on=gpu-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[gpu-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=gpu-1 ready
      + Pod job/w3 Running on=gpu-1 ready
      + Pod job/w3 Running on=gpu-1 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[gpu-1] 3}]]
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
    then: |
      - Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[1] inactive conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
---
seed: 731075
parts: [Kueue's topologies, Pod, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 21}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node b-2
      + Node gpu-0
      + Node gpu-1
      + Node gpu-2
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[b-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[b-0] 3}]]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:12.5] conditions=[Active:Ready]
      + Job rayjob/w3/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w3/headgroup Running on=a-0 ready
      + Pod rayjob/w3/submitter Running on=a-1 ready
      + Pod rayjob/w3/w Running on=a-1 ready
      + Pod rayjob/w3/w Running on=a-1 ready
      + RayCluster rayjob/w3 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w3 status=Running entrypoint=RUNNING
      + Workload rayjob/w3 holds=[Admitted] flavors=[any] pods=[1 2 1] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[a-1] 2}] [{[a-1] 1}]]
---
seed: 731041
parts: [Kueue's topologies, RayCluster, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 25}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node b-2
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4.5] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/more Running on=a-1 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + RayCluster w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 2 1] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[a-0] 2}] [{[a-1] 1}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-unconstrained-topology: ''true''}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5.5] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-1 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-1] 1}]]
  - do: 'patch: {kind: Node, name: a-0, set: {spec.unschedulable: true}}'
    then: |
      - Node a-0
      + Node a-0 cordoned
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 1, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=1 ready=1
      + Pod deployment/w2 Running on=b-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w3}, spec: {replicas: 4, selector: {matchLabels: {app: w3}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w3 replicas=4 ready=4
      + Pod deployment/w3 Running on=a-2 ready
      + Pod deployment/w3 Running on=b-0 ready
      + Pod deployment/w3 Running on=b-1 ready
      + Pod deployment/w3 Running on=b-2 ready
---
seed: 731025
parts: [Kueue's topologies, RayCluster, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 21}]}]}], preemption: {withinClusterQueue: LowerPriority}, queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 3}]]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=a-1 ready
      + Pod deployment/w1 Running on=a-2 ready
      + Pod deployment/w1 Running on=b-0 ready
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: broken, effect: NoExecute}]}}'
    then: |
      - Node a-0
      - Pod deployment/w1 Running on=a-0 ready
      - Pod raycluster/w0/headgroup Running on=a-0 ready
      - Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 3}]]
      + Node a-0 taints=[broken:NoExecute]
      + Pod deployment/w1 Running on=a-2 ready
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] domains=[[{[b-0] 1}] [{[b-0] 3}]]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + RayCluster w2 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
---
seed: 731064
parts: [Kueue's topologies, RayCluster, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west, fabric: fast}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 19}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:9] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 4] conditions=[QuotaReserved] domains=[[{[a-0] 1}] [{[b-0] 4}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:9] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:11] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-0] 1}]]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=a-1 ready
      + Pod deployment/w2 Running on=a-2 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      + Job w3 parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w3 Succeeded on=b-0
      + Pod job/w3 Succeeded on=b-0
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[b-0] 2}]]
  - do: 'delete: {kind: Job, name: w3}'
    then: |
      - Job w3 parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
      - Pod job/w3 Succeeded on=b-0
      - Pod job/w3 Succeeded on=b-0
      - Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[b-0] 2}]]
  - do: 'delete: {kind: Pod, selector: app=w2, count: 1}'
---
seed: 731071
parts: [Kueue's topologies, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 3, labels: {zone: east, fabric: fast}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 26}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node a-2
      + Node b-0
      + Node b-1
      + Node b-2
      + Node gpu-0
      + Node gpu-1
      + Node gpu-2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 2}]]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + RayCluster w2 suspend replicas=[w:3] state=suspended desired=6 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 3}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      - Job w1 parallelism=2 active=2 ready=2
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[a-0] 2}]]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-0] 3}]]
  - do: 'patch: {kind: RayCluster, name: w2, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - RayCluster w2 suspend replicas=[w:3] state=suspended desired=6 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayCluster w2 suspend replicas=[w:4] state=suspended desired=8 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      + Job w1 parallelism=3 active=3 ready=3 failed=1
---
seed: 731022
parts: [Kueue's topologies, Job, Deployment, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 2, labels: {zone: west, fabric: fast}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 29}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node b-0
      + Node b-1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w0}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-0] 3}]]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3 ready=3
      + Pod deployment/w1 Running on=a-1 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=b-1 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-required-topology: kubernetes.io/hostname}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-preferred-topology: zone}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7.5] conditions=[Active:Ready]
      + Pod raycluster/w2/headgroup Running on=a-1 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w2 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved] domains=[[{[a-1] 1}] [{[b-0] 2}]]
  - do: 'patch: {kind: Workload, name: w2, set: {spec.active: false}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:7.5] conditions=[Active:Ready]
      - Pod raycluster/w2/headgroup Running on=a-1 ready
      - Pod raycluster/w2/w Running on=b-0 ready
      - Pod raycluster/w2/w Running on=b-0 ready
      - RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w2 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved] domains=[[{[a-1] 1}] [{[b-0] 2}]]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + RayCluster w2 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:Deactivated]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w3}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4.5] conditions=[Active:Ready]
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=a-1 ready
      + Pod job/w3 Running on=a-1 ready
      + Pod job/w3 Running on=a-1 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] domains=[[{[a-1] 3}]]
---
seed: 731039
parts: [Kueue's topologies, RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 2, labels: {zone: east, fabric: fast}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 3, labels: {zone: west, fabric: fast}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: zone}, {nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 9}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node a-1
      + Node b-0
      + Node b-1
      + Node b-2
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, submitterConfig: {backoffLimit: 0}, deletionStrategy: {deletionRules: [{policy: DeleteWorkers, condition: {jobStatus: SUCCEEDED}}, {policy: DeleteNone, condition: {jobDeploymentStatus: Failed}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=b-2 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}, annotations: {kueue.x-k8s.io/podset-required-topology: zone}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}, annotations: {kueue.x-k8s.io/podset-preferred-topology: kubernetes.io/hostname}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=a-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] domains=[[{[a-0] 1}]]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=b-2 ready
      - RayJob w0 status=Running entrypoint=RUNNING
      + Pod rayjob/w0/headgroup Running on=b-1 ready
      + Pod rayjob/w0/submitter Running on=b-0 ready
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'fail: {selector: app=w2, count: 1, reason: OOMKilled}'
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-1 ready
      - Pod rayjob/w0/submitter Running on=b-0 ready
      - RayJob w0 status=Running entrypoint=RUNNING failed=1
      + Job rayjob/w0/submitter parallelism=1 failed=1 conditions=[Failed:BackoffLimitExceeded]
      + Pod rayjob/w0/headgroup Running on=b-2 ready
      + Pod rayjob/w0/submitter Failed on=b-0
      + RayJob w0 status=Failed entrypoint=RUNNING reason=SubmissionFailed failed=2
