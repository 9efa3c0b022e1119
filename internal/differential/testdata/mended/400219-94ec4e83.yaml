seed: 400219
parts: [Kueue's waitForPodsReady, affinity, Job, RayCluster, RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {waitForPodsReady: {timeout: 30s, requeuingStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 3}}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, preference: {matchExpressions: [{key: zone, operator: NotIn, values: [west]}]}}]}}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved PodsReady:Started]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, podAffinityTerm: {labelSelector: {matchLabels: {app: w1}}, topologyKey: zone}}]}}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}]}}}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved PodsReady:Started]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, backoffLimit: 1, activeDeadlineSeconds: 7, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, preference: {matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}}]}}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=2
      + Workload job/w2 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
  - do: 'patch: {kind: Job, name: w2, set: {spec.parallelism: 1}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] pending=1 conditions=[Active:Ready]
      - Job w2 suspend parallelism=2
      - Workload job/w2 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + Job w2 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved !PodsReady:WaitForRecovery Finished:Failed]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {nodeSelector: {zone: east}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] pending=1 conditions=[Active:Ready]
      + RayCluster rayservice/w3 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayService w3 pending=[cluster] conditions=[!Ready:Initializing !UpgradeInProgress:Initializing]
      + Workload rayservice/w3 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] pending=1 conditions=[Active:Ready]
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved PodsReady:Started]
      - Workload rayservice/w3 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] pending=2 conditions=[Active:Ready]
      + RayCluster w1 suspend replicas=[w:4] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w1 conditions=[!QuotaReserved:Pending !PodsReady:WaitForStart]
      + Workload rayservice/w3 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:PodsReadyTimeout !PodsReady:WaitForStart]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w4, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w4}}, spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, preference: {matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}}]}}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w4}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] pending=2 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] pending=3 conditions=[Active:Ready]
      + RayCluster w4 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w4 conditions=[!PodsReady:WaitForStart]
