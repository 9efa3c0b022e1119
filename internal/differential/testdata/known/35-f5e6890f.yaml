seed: 35
parts: [Kueue, priorities, Job, Deployment, RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: east}, spec: {nodeLabels: {zone: east}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: west}, spec: {nodeLabels: {zone: west}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: east, resources: [{name: cpu, nominalQuota: 6}]}, {name: west, resources: [{name: cpu, nominalQuota: 5}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[east/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[east/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[east/cpu:4] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[east] pods=[3] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, ray.io/priority-class-name: high}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[east/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[east/cpu:6 west/cpu:1] conditions=[Active:Ready]
      + Pod rayservice/w3/headgroup Pending Unschedulable
      + Pod rayservice/w3/w Running on=b-0 ready
      + Pod rayservice/w3/w Running on=b-0 ready
      + RayCluster rayservice/w3 replicas=[w:2] desired=2 ready=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayService w3 pending=[cluster] conditions=[!Ready:Initializing !UpgradeInProgress:Initializing]
      + Workload rayservice/w3 holds=[Admitted] flavors=[east west] pods=[1 2] conditions=[QuotaReserved]
  - do: 'complete: {kind: Job, name: w0}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[east/cpu:6 west/cpu:1] conditions=[Active:Ready]
      - Job w0 parallelism=2 active=2 ready=2
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Pod rayservice/w3/headgroup Pending Unschedulable
      - RayCluster rayservice/w3 replicas=[w:2] desired=2 ready=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      - RayService w3 pending=[cluster] conditions=[!Ready:Initializing !UpgradeInProgress:Initializing]
      - Workload job/w0 holds=[Admitted] flavors=[east] pods=[2] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=2 usage=[east/cpu:5 west/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Job w2 parallelism=3 active=3 ready=3 failed=1
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Pod rayservice/w3/headgroup Running on=a-0 ready
      + RayCluster rayservice/w3 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w3 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Workload job/w0 holds=[Admitted Finished] flavors=[east] pods=[2] conditions=[QuotaReserved Finished:Succeeded]
