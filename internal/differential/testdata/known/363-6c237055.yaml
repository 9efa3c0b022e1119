seed: 363
parts: [coscheduling, taints, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, coscheduling: {permitWaitingTime: 5s}, kuberay: {batchScheduler: scheduler-plugins}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}, taints: [{key: team, value: x, effect: NoSchedule}]}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:NoSchedule]
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: scheduler-plugins-scheduler, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/more Running on=a-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + RayCluster w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, tolerations: [{key: team, value: other}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/more Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=6 minResources=[cpu:5 memory:1.3958643712e+10 nvidia.com/gpu:1]
      + RayCluster w1 replicas=[more:1 w:2] desired=5 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/more Running on=a-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - RayCluster w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[more:1 w:1] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
