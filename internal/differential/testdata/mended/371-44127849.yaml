seed: 371
parts: [Kueue, RayCluster, Pod, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], queueingStrategy: StrictFIFO, preemption: {withinClusterQueue: LowerOrNewerEqualPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w0 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] pending=1 conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] pending=1 conditions=[Active:Ready]
      - RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      - Workload raycluster/w0 conditions=[!QuotaReserved:Pending]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + RayCluster w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 0] conditions=[QuotaReserved]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] pending=1 conditions=[Active:Ready]
      + Job w3 suspend parallelism=3
      + Workload job/w3 conditions=[!QuotaReserved:Pending]
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 6}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5] pending=1 conditions=[Active:Ready]
      - Job w3 suspend parallelism=3
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - RayCluster w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload job/w3 conditions=[!QuotaReserved:Pending]
      - Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 0] conditions=[QuotaReserved]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + RayCluster w0 suspend replicas=[w:0] state=suspended conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      + Workload raycluster/w0 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InClusterQueue]
  - do: 'patch: {kind: Job, name: w3, set: {spec.parallelism: 1}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      - Job w3 parallelism=3 active=3 ready=3
      - Pod job/w3 Running on=b-0 ready
      - Pod job/w3 Running on=b-0 ready
      - RayCluster w0 suspend replicas=[w:0] state=suspended conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      - Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved]
      - Workload raycluster/w0 holds=[Evicted] conditions=[!QuotaReserved:Pending Evicted:Preempted Preempted:InClusterQueue]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w3 parallelism=1 active=1 ready=1
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + RayCluster w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 0] conditions=[QuotaReserved !Evicted:QuotaReserved !Preempted:QuotaReserved]
