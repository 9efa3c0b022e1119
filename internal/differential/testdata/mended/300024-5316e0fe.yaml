seed: 300024
parts: [Kueue's waitForPodsReady, RayCluster, Job, RayService, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {waitForPodsReady: {timeout: 30s, requeuingStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 3}}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=6 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w0 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=2 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Workload job/w1 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.stopPolicy: Hold}}'
    then: |
      - ClusterQueue q1 pending=2 conditions=[Active:Ready]
      - Workload raycluster/w0 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
      + ClusterQueue q1 pending=2 conditions=[!Active:Stopped]
      + Workload raycluster/w0 conditions=[!QuotaReserved:Inadmissible !PodsReady:WaitForStart]
