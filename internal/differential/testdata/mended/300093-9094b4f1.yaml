seed: 300093
parts: [Kueue's waitForPodsReady, RayJob, RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {waitForPodsReady: {timeout: 30s, blockAdmission: true, requeuingStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 3}}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 3}]}, {name: west, resources: [{name: cpu, nominalQuota: 4}]}]}], flavorFungibility: {whenCanPreempt: MayStopSearch}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 28Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + RayJob w0 suspend status=Suspended
      + Workload rayjob/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToRequeuingLimitExceeded !PodsReady:WaitForStart]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=a-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster rayservice/w1 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayService w1 active=[cluster] pending=[cluster] endpoints=3 conditions=[Ready:NonZeroServeEndpoints UpgradeInProgress:BothActivePendingClustersExist]
      + Workload rayservice/w1 holds=[Admitted Evicted] flavors=[east west] pods=[1 2] inactive conditions=[QuotaReserved Evicted:DeactivatedDueToMaximumExecutionTimeExceeded PodsReady:Started]
