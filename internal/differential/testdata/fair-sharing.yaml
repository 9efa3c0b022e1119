seed: 200163
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: all}, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, borrowingLimit: 3}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], queueingStrategy: StrictFIFO, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'complete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=b-0 ready
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w2 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=a-0
      + Pod job/w2 Succeeded on=b-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded]
---
seed: 100075
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], queueingStrategy: StrictFIFO, fairSharing: {weight: 0}, cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], fairSharing: {weight: 3}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 0, ttlSecondsAfterFinished: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=gpu-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=3
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'complete: {kind: Job, name: w1}'
    then: |
      - ClusterQueue q1 pending=1 conditions=[Active:Ready]
      - ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      - Job w1 parallelism=3 active=3 ready=3
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Pod job/w1 Running on=gpu-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      - Workload job/w2 conditions=[!QuotaReserved:Pending]
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Job w1 parallelism=3 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + Pod job/w1 Succeeded on=b-0
      + Pod job/w1 Succeeded on=gpu-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Succeeded]
      + Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
---
seed: 264
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: LowerPriority, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, backoffLimit: 1, activeDeadlineSeconds: 12, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Failed]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w2 suspend parallelism=2
      + Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - Job w2 suspend parallelism=2
      - Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'delete: {kind: ClusterQueue, name: q2}'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready] deleting
---
seed: 498
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], fairSharing: {weight: 3}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w0 parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Failed]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=a-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:7] pending=1 conditions=[Active:Ready]
      + Job w3 suspend parallelism=3
      + Workload job/w3 conditions=[!QuotaReserved:Pending]
---
seed: 311
parts: [Kueue's fair sharing, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}, taints: [{key: team, value: x, effect: PreferNoSchedule}]}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], fairSharing: {weight: 3}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0 taints=[team:PreferNoSchedule]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, activeDeadlineSeconds: 12, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 failed=3 conditions=[Failed:DeadlineExceeded]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, ttlSecondsAfterFinished: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=gpu-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'patch: {kind: Node, name: b-0, set: {spec.taints: [{key: team, value: x, effect: NoExecute}]}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Node b-0
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 parallelism=2 active=2 ready=2 failed=2
      + Node b-0 taints=[team:NoExecute]
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
---
seed: 238
parts: [Kueue's fair sharing, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5, borrowingLimit: 1}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], fairSharing: {weight: 500m}, cohortName: all, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 2, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=2
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'delete: {kind: LocalQueue, name: q2}'
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 3}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      - Job w2 suspend parallelism=2
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload job/w2 conditions=[!QuotaReserved:Pending]
      - Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] pending=1 conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + Workload raycluster/w1 conditions=[!QuotaReserved:Pending]
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3] pending=1 conditions=[Active:Ready]
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=b-0 ready
      - Pod job/w2 Running on=b-0 ready
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] pending=1 conditions=[Active:Ready]
---
seed: 619
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: part}, spec: {parentName: all, fairSharing: {weight: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], cohortName: part, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, borrowingLimit: 1}]}]}], queueingStrategy: StrictFIFO, fairSharing: {weight: 500m}, cohortName: part, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 succeeded=4 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + Pod job/w1 Succeeded on=a-0
      + Pod job/w1 Succeeded on=b-0
      + Pod job/w1 Succeeded on=b-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=3 succeeded=4 conditions=[Complete:CompletionsReached]
      - Pod job/w1 Succeeded on=a-0
      - Pod job/w1 Succeeded on=a-0
      - Pod job/w1 Succeeded on=b-0
      - Pod job/w1 Succeeded on=b-0
      - Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'delete: {kind: Pod, selector: app=w2, count: 1}'
    then: |
      - Job w2 parallelism=2 active=2 ready=2
      + Job w2 parallelism=2 active=2 ready=2 failed=1
---
seed: 200072
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5, lendingLimit: 2}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority, borrowWithinCohort: {policy: LowerPriority}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:3] pending=1 conditions=[Active:Ready]
      + Job w3 suspend parallelism=2
      + Workload job/w3 conditions=[!QuotaReserved:Pending]
  - do: 'complete: {kind: Job, name: w3, outcome: failed}'
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 3}}'
---
seed: 468
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4, lendingLimit: 2}]}]}], queueingStrategy: StrictFIFO, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q3}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q3}, spec: {clusterQueue: q3}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q3 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q3}}, spec: {parallelism: 2, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q3 conditions=[Active:Ready]
      + ClusterQueue q3 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=b-0
      + Pod job/w2 Succeeded on=b-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'fail: {selector: app=w1, count: 1, exitCode: 1}'
    then: |
      - ClusterQueue q3 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q3 conditions=[Active:Ready]
      + Job w1 parallelism=2 failed=2 conditions=[Failed:BackoffLimitExceeded]
      + Pod job/w1 Failed on=b-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed]
---
seed: 200094
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, borrowingLimit: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, podReplacementPolicy: Failed, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=b-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] pending=1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=1
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w1 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InClusterQueue]
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] pending=1 conditions=[Active:Ready]
      + Job w3 suspend parallelism=3
      + Workload job/w3 conditions=[!QuotaReserved:Pending]
---
seed: 490
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 3}]}, {name: west, resources: [{name: cpu, nominalQuota: 5, lendingLimit: 0}]}]}], cohortName: all, flavorFungibility: {whenCanBorrow: TryNextFlavor}, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 3}]}, {name: west, resources: [{name: cpu, nominalQuota: 4}]}]}], fairSharing: {weight: 3}, cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=3 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[east] pods=[1] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[east/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[east/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
  - do: 'patch: {kind: ClusterQueue, name: q2, set: {spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 3}}'
  - do: 'fail: {selector: app=w0, count: 1, reason: OOMKilled}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      + Job w0 parallelism=2 active=2 ready=2 failed=1
      + Pod job/w0 Failed on=a-0
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
---
seed: 632
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: all}, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], fairSharing: {weight: 3}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4, borrowingLimit: 1}]}]}], queueingStrategy: StrictFIFO, fairSharing: {weight: 500m}, cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 1, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=b-0
      + Pod job/w1 Succeeded on=b-0
      + Pod job/w1 Succeeded on=b-0
      + Workload job/w1 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, backoffLimit: 0, activeDeadlineSeconds: 12, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Failed]
  - do: 'patch: {kind: Workload, name: w2, set: {spec.active: false}}'
    then: |
      - Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Failed]
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] inactive conditions=[QuotaReserved Finished:Failed]
---
seed: 869
parts: [Kueue's fair sharing, priorities, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], queueingStrategy: StrictFIFO, cohortName: all, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50, preemptionPolicy: Never}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4 ready=4
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, priorityClassName: mid, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, backoffLimit: 1, activeDeadlineSeconds: 12, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - Pod deployment/w0 Running on=b-0 ready
      + Job w3 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + Pod deployment/w0 Running on=a-0 ready
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed]
---
seed: 331
parts: [Kueue's fair sharing, priorities, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], queueingStrategy: StrictFIFO, cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50, preemptionPolicy: Never}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'patch: {kind: Job, name: w2, set: {spec.parallelism: 4}}'
    then: |
      - Job w2 parallelism=2 active=2 ready=2
      + Job w2 parallelism=4 active=2 ready=2
---
seed: 408
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: part}, spec: {parentName: all}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 2}]}, {name: west, resources: [{name: cpu, nominalQuota: 2, lendingLimit: 0}]}]}], fairSharing: {weight: 500m}, cohortName: part, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 5}]}, {name: west, resources: [{name: cpu, nominalQuota: 3}]}]}], fairSharing: {weight: 0}, cohortName: all, flavorFungibility: {whenCanBorrow: TryNextFlavor}, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[east/cpu:4] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:3] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Pending Unschedulable
      + Workload job/w1 holds=[Admitted] flavors=[east] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[east/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:3] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=2
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 1}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[east/cpu:4] conditions=[Active:Ready]
      - ClusterQueue q2 admitted=1 usage=[east/cpu:3] pending=1 conditions=[Active:Ready]
      - Job w0 parallelism=2 active=2 ready=2
      - Job w1 parallelism=3 active=3
      - Job w2 suspend parallelism=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w1 Pending Unschedulable
      - Pod job/w1 Pending Unschedulable
      - Pod job/w1 Pending Unschedulable
      - Workload job/w0 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
      - Workload job/w2 conditions=[!QuotaReserved:Pending]
      + ClusterQueue q1 admitted=1 usage=[west/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[east/cpu:7] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Job w1 parallelism=3 active=3 ready=3
      + Job w2 parallelism=2 active=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w2 Pending Unschedulable
      + Pod job/w2 Pending Unschedulable
      + Workload job/w0 holds=[Admitted] flavors=[west] pods=[1] conditions=[QuotaReserved]
      + Workload job/w2 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
---
seed: 939
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, borrowingLimit: 1, lendingLimit: 2}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q3}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q3}, spec: {clusterQueue: q3}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q3 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q3}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q3 conditions=[Active:Ready]
      + ClusterQueue q3 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=gpu-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=a-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      - Job w2 parallelism=1 active=1 ready=1
      - Pod job/w2 Running on=a-0 ready
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
---
seed: 164
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: part}, spec: {parentName: all, fairSharing: {weight: 500m}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], queueingStrategy: StrictFIFO, cohortName: part, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4, lendingLimit: 0}]}]}], fairSharing: {weight: 2}, cohortName: part, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=3 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w3 parallelism=2 active=2 ready=2
      + Pod job/w3 Running on=a-0 ready
      + Pod job/w3 Running on=a-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      - Job w1 parallelism=3 active=3 ready=3
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:Deactivated]
  - do: 'delete: {kind: Job, name: w3}'
    then: |
      - ClusterQueue q2 admitted=3 usage=[any/cpu:4] conditions=[Active:Ready]
      - Job w3 parallelism=2 active=2 ready=2
      - Pod job/w3 Running on=a-0 ready
      - Pod job/w3 Running on=a-0 ready
      - Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
---
seed: 100191
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, lendingLimit: 2}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], fairSharing: {weight: 2}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=b-0
      + Pod job/w0 Succeeded on=b-0
      + Pod job/w0 Succeeded on=b-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=1
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'complete: {kind: Job, name: w1}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      - ClusterQueue q2 admitted=1 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      - Job w1 parallelism=3 active=3 ready=3
      - Job w2 suspend parallelism=1
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      - Workload job/w2 conditions=[!QuotaReserved:Pending]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q2 pending=1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Job w2 parallelism=1 succeeded=2 conditions=[Complete:CompletionsReached]
      + Job w3 parallelism=2 active=2 ready=2
      + Pod job/w2 Succeeded on=b-0
      + Pod job/w2 Succeeded on=b-0
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w1 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InCohortReclamation]
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded]
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'patch: {kind: ClusterQueue, name: q2, set: {spec.stopPolicy: Hold}}'
    then: |
      - ClusterQueue q2 pending=1 conditions=[Active:Ready]
      - Workload job/w1 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InCohortReclamation]
      + ClusterQueue q2 pending=1 conditions=[!Active:Stopped]
      + Workload job/w1 holds=[Evicted] conditions=[!QuotaReserved:Inadmissible Evicted:Preempted Preempted:InCohortReclamation]
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
    then: |
      - ClusterQueue q2 pending=1 conditions=[!Active:Stopped]
      - Workload job/w1 holds=[Evicted] conditions=[!QuotaReserved:Inadmissible Evicted:Preempted Preempted:InCohortReclamation]
      + ClusterQueue q2 conditions=[!Active:Stopped]
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Inadmissible Evicted:Preempted Preempted:InCohortReclamation]
---
seed: 155
parts: [Kueue's fair sharing, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: all}, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], fairSharing: {weight: 500m}, cohortName: all, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3, lendingLimit: 0}]}]}], fairSharing: {weight: 500m}, cohortName: all, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:8] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 4, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=4 ready=1
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      - ClusterQueue q2 admitted=2 usage=[any/cpu:8] conditions=[Active:Ready]
      - Deployment w2 replicas=4 ready=1
      - Job w0 parallelism=2 active=2 ready=2
      - Pod deployment/w2 Pending Unschedulable
      - Pod deployment/w2 Pending Unschedulable
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + Deployment w2 replicas=4 ready=3
      + Job w0 suspend parallelism=2
      + Job w3 parallelism=1 active=1
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod job/w3 Pending Unschedulable
      + Workload job/w0 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InCohortReclamation]
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
  - do: 'complete: {kind: Job, name: w3, outcome: failed}'
---
seed: 100202
parts: [Kueue's fair sharing, taints, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}, taints: [{key: team, value: x, effect: NoSchedule}]}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: all}, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], fairSharing: {weight: 3}, cohortName: all, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0 taints=[team:NoSchedule]
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3 ready=3
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=2 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=b-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded]
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 1}}'
    then: |
      - Deployment w1 replicas=3 ready=3
      - Pod deployment/w1 Running on=b-0 ready
      - Pod deployment/w1 Running on=b-0 ready
      + Deployment w1 replicas=1 ready=1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:2.5] conditions=[Active:Ready]
      + Job w3 parallelism=1 active=1 ready=1
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
---
seed: 726
parts: [Kueue's fair sharing, Job, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, lendingLimit: 0}]}]}], cohortName: all, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q3}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, lendingLimit: 2}]}]}], fairSharing: {weight: 500m}, cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q3}, spec: {clusterQueue: q3}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q3 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] pending=1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Workload job/w1 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w2, labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w2 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w3 parallelism=2 active=2 ready=2
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
---
seed: 200002
parts: [Kueue's fair sharing, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}, taints: [{key: team, value: x, effect: PreferNoSchedule}]}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4, borrowingLimit: 1}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}], fairSharing: {weight: 500m}, cohortName: all, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0 taints=[team:PreferNoSchedule]
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, tolerations: [{key: team, value: other}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + refused
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      - refused
      + ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q2 admitted=2 usage=[any/cpu:8] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + refused
---
seed: 559
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 2}]}, {name: west, resources: [{name: cpu, nominalQuota: 5}]}]}], queueingStrategy: StrictFIFO, fairSharing: {weight: 2}, cohortName: all, preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 4}]}, {name: west, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, flavorFungibility: {whenCanPreempt: MayStopSearch}, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=3
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'complete: {kind: Job, name: w1}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 2, backoffLimit: 1, ttlSecondsAfterFinished: 2, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w2 suspend parallelism=2
      + Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 suspend parallelism=3
      - Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
---
seed: 100224
parts: [Kueue's fair sharing, RayJob, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], fairSharing: {weight: 0}, cohortName: all, preemption: {reclaimWithinCohort: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2, borrowingLimit: 1, lendingLimit: 2}]}]}], cohortName: all, preemption: {withinClusterQueue: LowerOrNewerEqualPriority, reclaimWithinCohort: LowerPriority, borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 10}}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: HTTPMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
      + Workload rayjob/w0 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=3
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] pending=1 conditions=[Active:Ready]
      + RayCluster w3 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w3 conditions=[!QuotaReserved:Pending]
---
seed: 80
parts: [Kueue's fair sharing, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {fairSharing: {preemptionStrategies: [LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 4}]}, {name: west, resources: [{name: cpu, nominalQuota: 5}]}]}], fairSharing: {weight: 500m}, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 4}]}, {name: west, resources: [{name: cpu, nominalQuota: 2, lendingLimit: 2}]}]}], cohortName: all, flavorFungibility: {whenCanPreempt: MayStopSearch}, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:3] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[east] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[west/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[west] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[west/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[east/cpu:2 west/cpu:6] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=gpu-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[east] pods=[1] conditions=[QuotaReserved]
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[east/cpu:2 west/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[east/cpu:4 west/cpu:6] conditions=[Active:Ready]
      + Job w3 parallelism=1 active=1 ready=1
      + Pod job/w3 Running on=a-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[east] pods=[1] conditions=[QuotaReserved]
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
  - do: 'complete: {kind: Job, name: w3}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[east/cpu:4 west/cpu:6] conditions=[Active:Ready]
      - Job w3 parallelism=1 active=1 ready=1
      - Pod job/w3 Running on=a-0 ready
      - Workload job/w3 holds=[Admitted] flavors=[east] pods=[1] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=2 usage=[east/cpu:2 west/cpu:6] conditions=[Active:Ready]
      + Job w3 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w3 Succeeded on=a-0
      + Workload job/w3 holds=[Admitted Finished] flavors=[east] pods=[1] conditions=[QuotaReserved Finished:Succeeded]
