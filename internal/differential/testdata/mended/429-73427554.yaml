seed: 429
parts: [Kueue's elastic jobs, affinity, Volcano, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, kueue: {featureGates: {ElasticJobsViaWorkloadSlices: true}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[!Active:FlavorNotFound]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, volcano.sh/queue-name: blue}}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]}}}, schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {nodeSelector: {zone: west}, schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 conditions=[!Active:FlavorNotFound]
      + ClusterQueue q1 pending=1 conditions=[!Active:FlavorNotFound]
      + RayJob w0 suspend status=Suspended
      + Workload rayjob/w0 conditions=[!QuotaReserved:Inadmissible]
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.stopPolicy: HoldAndDrain}}'
    then: |
      - ClusterQueue q1 pending=1 conditions=[!Active:FlavorNotFound]
      + ClusterQueue q1 pending=1 conditions=[!Active:Stopped]
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 4}}'
  - do: 'delete: {kind: LocalQueue, name: q1}'
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 4}}'
