seed: 73
parts: [Volcano, priorities, RayCluster, RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 2, priority: 5}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/more Running on=gpu-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 minResources=[cpu:8 memory:6.442450944e+09 nvidia.com/gpu:1] phase=Running
      + RayCluster w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {volcano.sh/queue-name: blue}}, spec: {submissionMode: SidecarMode, entrypoint: x, deletionStrategy: {deletionRules: [{policy: DeleteNone, condition: {jobStatus: SUCCEEDED, ttlSeconds: 3}}, {policy: DeleteWorkers, condition: {jobStatus: FAILED, ttlSeconds: 3}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Pending Unschedulable
      + Pod rayjob/w1/w Pending Schedulable
      + PodGroup rayjob/w1 minMember=2 minResources=[cpu:3 memory:2.357198848e+09] phase=Inqueue
      + RayCluster rayjob/w1 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayJob w1 status=Initializing
