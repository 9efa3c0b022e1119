seed: 176
parts: [Kueue's elastic jobs, affinity, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {featureGates: {ElasticJobsViaWorkloadSlices: true}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5, lendingLimit: 2}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], queueingStrategy: StrictFIFO, cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: LowerPriority}}}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {kueue.x-k8s.io/elastic-job: ''true''}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, podAffinityTerm: {labelSelector: {matchLabels: {app: w0}}, topologyKey: kubernetes.io/hostname}}]}}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 4}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      - Job w0 parallelism=2 active=2 ready=2
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w0 parallelism=4 active=3 ready=3
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:OutOfSync]
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
