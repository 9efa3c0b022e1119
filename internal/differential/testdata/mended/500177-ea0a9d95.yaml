seed: 500177
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], queueingStrategy: StrictFIFO, fairSharing: {weight: 0}, cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      - Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed]
      + Job w0 parallelism=3 failed=2 conditions=[Failed:DeadlineExceeded]
