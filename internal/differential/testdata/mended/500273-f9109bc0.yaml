seed: 500273
parts: [Kueue's elastic jobs, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {featureGates: {ElasticJobsViaWorkloadSlices: true}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 4}]}, {name: west, resources: [{name: cpu, nominalQuota: 2}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {kueue.x-k8s.io/elastic-job: ''true''}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + RayCluster w0 suspend replicas=[more:1 w:2] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w0 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=2 conditions=[Active:Ready]
      + RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w1
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.stopPolicy: HoldAndDrain}}'
    then: |
      - ClusterQueue q1 pending=2 conditions=[Active:Ready]
      - Workload raycluster/w0 conditions=[!QuotaReserved:Pending]
      + ClusterQueue q1 pending=2 conditions=[!Active:Stopped]
      + Workload raycluster/w0 conditions=[!QuotaReserved:Inadmissible]
