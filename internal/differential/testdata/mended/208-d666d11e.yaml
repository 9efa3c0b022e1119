seed: 208
parts: [Kueue's fair sharing, Volcano, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, kueue: {fairSharing: {preemptionStrategies: [LessThanOrEqualToFinalShare, LessThanInitialShare]}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}], queueingStrategy: StrictFIFO, cohortName: all, preemption: {reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
steps:
  - then: |
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: red, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q2}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3
      + Pod job/w0 Pending
      + Pod job/w0 Pending
      + Pod job/w0 Pending
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      + refused
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q2}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: default}}, spec: {restartPolicy: OnFailure, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      - refused
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] pending=1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Workload job/w1 conditions=[!QuotaReserved:Pending]
  - do: 'delete: {kind: ClusterQueue, name: q2}'
    then: |
      - ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] pending=1 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[any/cpu:1.5] pending=1 conditions=[Active:Ready] deleting
