seed: 293
parts: [Volcano, RayJob, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3, capability: {cpu: 8}, priority: 5}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup job/w1 minMember=1 minResources=[cpu:1] phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, labels: {volcano.sh/queue-name: red}}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Job rayjob/w2/submitter parallelism=1 active=1
      + Pod rayjob/w2/headgroup Running on=b-0 ready
      + Pod rayjob/w2/submitter Pending Unschedulable
      + Pod rayjob/w2/w Running on=b-0 ready
      + Pod rayjob/w2/w Running on=b-0 ready
      + PodGroup rayjob/w2 minMember=3 minResources=[cpu:5.5 memory:2.357198848e+09] phase=Running
      + RayCluster rayjob/w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w2 status=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w3/headgroup Pending Schedulable
      + Pod raycluster/w3/w Pending Schedulable
      + Pod raycluster/w3/w Pending Schedulable
      + Pod raycluster/w3/w Pending Schedulable
      + Pod raycluster/w3/w Pending Schedulable
      + Pod raycluster/w3/w Pending Unschedulable
      + Pod raycluster/w3/w Pending Unschedulable
      + PodGroup raycluster/w3 minMember=7 minResources=[cpu:8 memory:3.221225472e+10] phase=Inqueue
      + RayCluster w3 replicas=[w:3] desired=6 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
