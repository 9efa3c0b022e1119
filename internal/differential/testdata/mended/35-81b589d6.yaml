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
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, ray.io/priority-class-name: high}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[east/cpu:3] conditions=[Active:Ready]
      + Pod rayservice/w3/headgroup Running on=a-0 ready
      + Pod rayservice/w3/w Pending Unschedulable
      + Pod rayservice/w3/w Running on=a-0 ready
      + RayCluster rayservice/w3 replicas=[w:2] desired=2 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayService w3 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Workload rayservice/w3 holds=[Admitted] flavors=[east] pods=[1 2] conditions=[QuotaReserved]
  - do: 'patch: {kind: RayService, name: w3, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[east/cpu:3] conditions=[Active:Ready]
      - RayService w3 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      - Workload rayservice/w3 holds=[Admitted] flavors=[east] pods=[1 2] conditions=[QuotaReserved]
      + ClusterQueue q1 conditions=[Active:Ready]
      + RayCluster rayservice/w3 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayService w3 active=[cluster] pending=[cluster] endpoints=2 conditions=[Ready:NonZeroServeEndpoints UpgradeInProgress:BothActivePendingClustersExist]
