seed: 32
parts: [RayService, Kueue, Deployment, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 2}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Pod rayservice/w2/headgroup Running on=b-0 ready
      + Pod rayservice/w2/w Running on=a-0 ready
      + RayCluster rayservice/w2 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w2 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Workload rayservice/w2 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved]
  - do: 'patch: {kind: RayService, name: w2, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.resources.limits.nowhere/x: 1}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      - RayService w2 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      - Workload rayservice/w2 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved]
      + ClusterQueue q1 conditions=[Active:Ready]
      + RayCluster rayservice/w2 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayService w2 active=[cluster] pending=[cluster] endpoints=2 conditions=[Ready:NonZeroServeEndpoints UpgradeInProgress:BothActivePendingClustersExist]
