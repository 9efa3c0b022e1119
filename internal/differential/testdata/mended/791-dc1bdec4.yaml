seed: 791
parts: [Volcano, priorities, Kueue, Job, RayJob, Pod, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1, priority: 5}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q2}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 4}]}, {name: west, resources: [{name: cpu, nominalQuota: 3}]}]}], cohortName: all, flavorFungibility: {whenCanBorrow: TryNextFlavor}, preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q2}, spec: {clusterQueue: q2}}'
steps:
  - then: |
      + ClusterQueue q2 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {volcano.sh/queue-name: red, ray.io/priority-class-name: high, kueue.x-k8s.io/queue-name: q2}}, spec: {submissionMode: HTTPMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q2 conditions=[Active:Ready]
      + ClusterQueue q2 admitted=1 usage=[east/cpu:2] conditions=[Active:Ready]
      + Pod rayjob/w1/headgroup Running on=a-0 ready
      + PodGroup rayjob/w1 minMember=1 minResources=[cpu:2] phase=Running
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
      + Workload rayjob/w1 holds=[Admitted] flavors=[east] pods=[1 0] conditions=[QuotaReserved]
  - do: 'complete: {kind: RayJob, name: w1, outcome: stopped}'
    then: |
      - ClusterQueue q2 admitted=1 usage=[east/cpu:2] conditions=[Active:Ready]
      - Pod rayjob/w1/headgroup Running on=a-0 ready
      - PodGroup rayjob/w1 minMember=1 minResources=[cpu:2] phase=Running
      - RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
      - Workload rayjob/w1 holds=[Admitted] flavors=[east] pods=[1 0] conditions=[QuotaReserved]
      + ClusterQueue q2 conditions=[Active:Ready]
      + PodGroup rayjob/w1 phase=Completed
      + RayJob w1 status=Complete entrypoint=STOPPED
      + Workload rayjob/w1 holds=[Admitted Finished] flavors=[east] pods=[1 0] conditions=[QuotaReserved Finished:Failed]
