seed: 28
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: part}, spec: {parentName: all}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: all}, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 4}]}, {name: west, resources: [{name: cpu, nominalQuota: 3}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 3}]}, {name: west, resources: [{name: cpu, nominalQuota: 3}]}]}], fairSharing: {weight: 0}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q3}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 3, lendingLimit: 0}]}, {name: west, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: part, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q3}, spec: {clusterQueue: q3}}'
steps:
  - then: |
      + ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q3 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:4] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q3}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, activeDeadlineSeconds: 12, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      + Job w3 parallelism=3 failed=3 conditions=[Failed:DeadlineExceeded]
      + Workload job/w3 holds=[Admitted Finished] flavors=[east] pods=[3] conditions=[QuotaReserved Finished:Failed]
