seed: 130
parts: [Volcano, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3, capability: {cpu: 7}}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 2, capability: {cpu: 7}, priority: 5}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {submissionMode: K8sJobMode, entrypoint: x, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=gpu-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + PodGroup rayjob/w0 minMember=2 minResources=[cpu:2 memory:2.097152e+08] phase=Running
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=gpu-0 ready
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      + Pod rayjob/w0/headgroup Running on=a-0 ready
      + Pod rayjob/w0/submitter Failed on=gpu-0
      + Pod rayjob/w0/submitter Running on=b-0 ready
  - do: 'delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      - Pod rayjob/w0/headgroup Running on=a-0 ready
      - Pod rayjob/w0/submitter Running on=b-0 ready
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=2
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Failed on=b-0
      + Pod rayjob/w0/submitter Running on=gpu-0 ready
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=2
      - Pod rayjob/w0/submitter Running on=gpu-0 ready
      - PodGroup rayjob/w0 minMember=2 minResources=[cpu:2 memory:2.097152e+08] phase=Running
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 failed=2 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=gpu-0
      + PodGroup rayjob/w0 minMember=2 minResources=[cpu:1.5] phase=Running
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
---
seed: 758
parts: [Volcano, Job, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 3}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: blue, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 0, activeDeadlineSeconds: 12, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + PodGroup w0 minMember=1 phase=Inqueue
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + Job w0 parallelism=3 failed=1 conditions=[Failed:DeadlineExceeded]
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: default}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}]'
    then: |
      + Pod w1 Running on=a-0 ready
      + PodGroup pod/w1 minMember=1 minResources=[cpu:2] phase=Running
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 failed=1 conditions=[Failed:DeadlineExceeded]
      + Job w0 suspend parallelism=3 failed=1 conditions=[Failed:DeadlineExceeded]
---
seed: 200237
parts: [Volcano, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}, annotations: {scheduling.volcano.sh/queue-name: default}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=1 minResources=[cpu:1] phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=4 minResources=[cpu:4 memory:5.36870912e+09] phase=Running
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 1}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=1 active=1 ready=1
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 1}}'
    then: |
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - PodGroup raycluster/w1 minMember=4 minResources=[cpu:4 memory:5.36870912e+09] phase=Running
      - RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:5.36870912e+09] phase=Running
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 200068
parts: [Volcano, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1, capability: {cpu: 4}}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 3, capability: {cpu: 2}, priority: 5}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=1 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - PodGroup job/w0 minMember=1 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
      + Job w0 parallelism=2 failed=2 conditions=[Failed:BackoffLimitExceeded]
      + PodGroup job/w0 minMember=1 minResources=[cpu:2 memory:2.147483648e+09] phase=Inqueue
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: OnFailure, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup w1 minMember=1 phase=Running
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      + Job w1 parallelism=3 active=3 ready=3 failed=1
---
seed: 799
parts: [Volcano, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1, capability: {cpu: 2}}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 3}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {volcano.sh/queue-name: blue}}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/more Running on=a-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + PodGroup rayjob/w0 minMember=4 minResources=[cpu:6.5 memory:6.652166144e+09] phase=Running
      + RayCluster rayjob/w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/more Running on=a-0 ready
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - PodGroup rayjob/w0 minMember=4 minResources=[cpu:6.5 memory:6.652166144e+09] phase=Running
      - RayCluster rayjob/w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING failed=1
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=a-0
      + PodGroup rayjob/w0 phase=Completed
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1 failed=1
  - do: 'patch: {kind: RayJob, name: w0, set: {spec.suspend: true}}'
    then: |
      - RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1 failed=1
      + RayJob w0 suspend status=Complete entrypoint=SUCCEEDED succeeded=1 failed=1
---
seed: 260
parts: [Volcano, priorities, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=1 minResources=[cpu:0.5] phase=Running
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=gpu-0 ready
      + PodGroup job/w1 minMember=1 minResources=[cpu:2 memory:2.147483648e+09 nvidia.com/gpu:1] phase=Running
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      - PodGroup job/w0 minMember=1 minResources=[cpu:0.5] phase=Running
      + Job w0 suspend parallelism=2
      + PodGroup job/w0 minMember=1 minResources=[cpu:0.5] phase=Inqueue
  - do: 'complete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=gpu-0 ready
      - PodGroup job/w1 minMember=1 minResources=[cpu:2 memory:2.147483648e+09 nvidia.com/gpu:1] phase=Running
      + Job w1 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=gpu-0
      + PodGroup job/w1 minMember=1 minResources=[cpu:2 memory:2.147483648e+09 nvidia.com/gpu:1] phase=Completed
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      - Pod job/w1 Succeeded on=gpu-0
      - PodGroup job/w1 minMember=1 minResources=[cpu:2 memory:2.147483648e+09 nvidia.com/gpu:1] phase=Completed
---
seed: 378
parts: [Volcano, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 3}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: default}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + PodGroup raycluster/w0 minMember=2 minResources=[cpu:3 memory:2.147483648e+09] phase=Running
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 1}}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - PodGroup raycluster/w0 minMember=2 minResources=[cpu:3 memory:2.147483648e+09] phase=Running
      - RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w0 phase=Completed
      + RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: blue}}, spec: {restartPolicy: OnFailure, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup job/w1 minMember=1 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: false}}'
    then: |
      - PodGroup raycluster/w0 phase=Completed
      - RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=2 minResources=[cpu:3 memory:2.147483648e+09] phase=Running
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 520
parts: [Volcano, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3, capability: {cpu: 8}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 minResources=[cpu:7] phase=Running
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:3 memory:2.147483648e+09] phase=Running
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minMember=4 minResources=[cpu:7] phase=Running
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w0 phase=Completed
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayCluster w0 suspend replicas=[w:0] state=suspended conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'fail: {head: w1}'
---
seed: 666
parts: [Volcano, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=3 minResources=[cpu:2 memory:5.36870912e+09] phase=Running
      + RayCluster w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 2}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup w1 minMember=2 phase=Running
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      + Job w1 parallelism=2 active=2 ready=2 failed=1
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m}}'
    then: |
      - PodGroup raycluster/w0 minMember=3 minResources=[cpu:2 memory:5.36870912e+09] phase=Running
      + PodGroup raycluster/w0 minMember=3 minResources=[cpu:4 memory:5.36870912e+09] phase=Running
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minMember=3 minResources=[cpu:4 memory:5.36870912e+09] phase=Running
      - RayCluster w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 200202
parts: [Volcano, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}, taints: [{key: team, value: x, effect: NoSchedule}]}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2, capability: {cpu: 2}, priority: 5}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 2, capability: {cpu: 2}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:NoSchedule]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: blue, minMember: 2, minResources: {cpu: 2}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, suspend: true, backoffLimit: 0, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 suspend parallelism=1
      + PodGroup w0 minMember=2 minResources=[cpu:2] phase=Inqueue
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 3, minResources: {cpu: 5}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1
      + Pod job/w1 Pending Unschedulable
      + PodGroup w1 minMember=3 minResources=[cpu:5] phase=Pending
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=1
      + Job w0 parallelism=1 active=1
      + Pod job/w0 Pending Unschedulable
  - do: 'complete: {kind: Job, name: w1}'
  - do: 'patch: {kind: Node, name: b-0, set: {spec.taints: []}}'
    then: |
      - Node b-0 taints=[team:NoSchedule]
      + Node b-0
  - do: 'complete: {kind: Job, name: w1}'
---
seed: 52
parts: [Volcano, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2, capability: {cpu: 7}, priority: 5}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 1, capability: {cpu: 8}, priority: 5}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: blue}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=gpu-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=2 minResources=[cpu:3] phase=Running
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
      + PodGroup w1 minMember=1 phase=Running
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minMember=2 minResources=[cpu:3] phase=Running
      - RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w0 minMember=1 minResources=[cpu:2] phase=Running
      + RayCluster w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=a-0 ready
      - PodGroup w1 minMember=1 phase=Running
      + PodGroup w1 minMember=1 phase=Inqueue
---
seed: 198
parts: [Volcano, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2, priority: 5}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 1}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 minResources=[cpu:3.5 memory:8.589934592e+09] phase=Running
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - PodGroup raycluster/w0 minMember=4 minResources=[cpu:3.5 memory:8.589934592e+09] phase=Running
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=5 minResources=[cpu:4.5 memory:1.073741824e+10] phase=Running
      + RayCluster w0 replicas=[w:4] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minMember=5 minResources=[cpu:4.5 memory:1.073741824e+10] phase=Running
      - RayCluster w0 replicas=[w:4] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w0 phase=Completed
      + RayCluster w0 suspend replicas=[w:4] state=suspended desired=4 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 3}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup w1 minMember=3 phase=Running
  - do: 'patch: {kind: Queue, name: red, set: {spec.weight: 6}}'
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Pod job/w1 Running on=b-0 ready
      - PodGroup w1 minMember=3 phase=Running
      + Job w1 suspend parallelism=3
      + PodGroup w1 minMember=3 phase=Inqueue
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: false}}'
    then: |
      - Job w1 suspend parallelism=3
      - PodGroup w1 minMember=3 phase=Inqueue
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup w1 minMember=3 phase=Running
---
seed: 200207
parts: [Volcano, affinity, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: NotIn, values: [east]}]}]}}}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=1 minResources=[cpu:0.5] phase=Running
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minMember=1 minResources=[cpu:0.5] phase=Running
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 3, minResources: {cpu: 5}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=2 active=1
      + Pod job/w1 Pending Unschedulable
      + PodGroup w1 minMember=3 minResources=[cpu:5] phase=Inqueue
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=2 active=1
      - Pod job/w1 Pending Unschedulable
      + Job w1 suspend parallelism=2
---
seed: 200090
parts: [Volcano, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2, capability: {cpu: 2}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: red, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=gpu-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + PodGroup w0 minMember=1 phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {volcano.sh/queue-name: red}, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Pending Unschedulable
      + PodGroup rayjob/w1 minMember=1 minResources=[cpu:2.5 memory:2.097152e+08] phase=Pending
      + RayCluster rayjob/w1 replicas=[w:0] conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayJob w1 status=Initializing
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      + Job w0 parallelism=2 active=2 ready=2 failed=1
  - do: 'patch: {kind: RayJob, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod rayjob/w1/headgroup Pending Unschedulable
      - PodGroup rayjob/w1 minMember=1 minResources=[cpu:2.5 memory:2.097152e+08] phase=Pending
      - RayCluster rayjob/w1 replicas=[w:0] conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      - RayJob w1 status=Initializing
      + PodGroup rayjob/w1 phase=Completed
      + RayJob w1 suspend status=Suspended
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2 failed=1
      + Job w0 parallelism=3 active=3 ready=2 failed=1
      + Pod job/w0 Pending Unschedulable
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
---
seed: 247
parts: [Volcano, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3, capability: {cpu: 2}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=gpu-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + PodGroup raycluster/w0 minMember=7 minResources=[cpu:13 memory:5.36870912e+09] phase=Running
      + RayCluster w0 replicas=[w:3] state=ready desired=6 ready=6 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 1}}'
    then: |
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - PodGroup raycluster/w0 minMember=7 minResources=[cpu:13 memory:5.36870912e+09] phase=Running
      - RayCluster w0 replicas=[w:3] state=ready desired=6 ready=6 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w0 minMember=3 minResources=[cpu:5 memory:5.36870912e+09] phase=Running
      + RayCluster w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: red}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=3 minResources=[cpu:4.5 memory:9.663676416e+09] phase=Pending
      + RayCluster w1 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - PodGroup raycluster/w1 minMember=3 minResources=[cpu:4.5 memory:9.663676416e+09] phase=Pending
      - RayCluster w1 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + PodGroup raycluster/w1 minMember=1 minResources=[cpu:0.5 memory:5.36870912e+09] phase=Running
      + RayCluster w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 200063
parts: [Volcano, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: red, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + PodGroup w0 minMember=1 phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {volcano.sh/queue-name: red}}, spec: {submissionMode: SidecarMode, entrypoint: x, deletionStrategy: {onSuccess: {policy: DeleteWorkers}, onFailure: {policy: DeleteNone}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=a-0 ready
      + PodGroup rayjob/w1 minMember=1 minResources=[cpu:1 memory:2.097152e+08] phase=Running
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      + Job w0 parallelism=3 active=3 ready=3 failed=1
  - do: 'complete: {kind: RayJob, name: w1}'
    then: |
      - Pod rayjob/w1/headgroup Running on=a-0 ready
      - RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
      + Pod rayjob/w1/headgroup Running on=a-0
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[!HeadPodReady:Completed RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=w1}'
    then: |
      - Pod rayjob/w1/headgroup Running on=a-0
      - PodGroup rayjob/w1 minMember=1 minResources=[cpu:1 memory:2.097152e+08] phase=Running
      - RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[!HeadPodReady:Completed RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup rayjob/w1 phase=Completed
  - do: 'complete: {kind: RayJob, name: w1}'
---
seed: 972
parts: [Volcano, RayCluster, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=3 minResources=[cpu:5 memory:9.663676416e+09] phase=Running
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 1}}, {apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w1 Running on=b-0 ready
      + PodGroup w1 minMember=1 phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {volcano.sh/queue-name: red}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + PodGroup raycluster/w2 minMember=3 minResources=[cpu:3 memory:1.073741824e+10] phase=Running
      + RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w2}'
    then: |
      - Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/headgroup Running on=a-0 ready
---
seed: 657
parts: [Volcano, RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1, priority: 5}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 3}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {volcano.sh/queue-name: blue}}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + PodGroup rayjob/w0 minMember=3 minResources=[cpu:4.5 memory:2.097152e+08] phase=Running
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: blue}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=3 minResources=[cpu:5] phase=Pending
      + RayCluster w1 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'delete: {kind: RayJob, name: w0}'
    then: |
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - PodGroup raycluster/w1 minMember=3 minResources=[cpu:5] phase=Pending
      - PodGroup rayjob/w0 minMember=3 minResources=[cpu:4.5 memory:2.097152e+08] phase=Running
      - RayCluster rayjob/w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayCluster w1 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=3 minResources=[cpu:5] phase=Running
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w1}'
  - do: 'delete: {kind: RayCluster, name: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - PodGroup raycluster/w1 minMember=3 minResources=[cpu:5] phase=Running
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Queue, name: red, set: {spec.capability: {cpu: 4}}}'
  - do: 'patch: {kind: Queue, name: red, set: {spec.capability: {cpu: 8}}}'
---
seed: 383
parts: [Volcano, affinity, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 3, priority: 5}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 2, capability: {cpu: 3}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: red, minMember: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, nodeSelector: {zone: west}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup w0 minMember=1 phase=Running
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      - PodGroup w0 minMember=1 phase=Running
      + Job w0 suspend parallelism=2
      + PodGroup w0 minMember=1 phase=Inqueue
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 suspend parallelism=2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]}}}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=2 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + PodGroup job/w1 minMember=1 minResources=[cpu:1 memory:5.36870912e+09] phase=Completed
  - do: 'apply: {apiVersion: v1, kind: Node, metadata: {name: extra, labels: {zone: north, kubernetes.io/hostname: extra}}, status: {allocatable: {cpu: 3500m, memory: 17Gi, pods: 110}}}'
    then: |
      + Node extra
  - do: 'fail: {selector: app=w1, count: 1, reason: OOMKilled}'
---
seed: 200082
parts: [Volcano, Pod, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 1, capability: {cpu: 6}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: red, minMember: 1, minResources: {cpu: 2}}}, {apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}]'
    then: |
      + Pod w0 Running on=a-0 ready
      + PodGroup w0 minMember=1 minResources=[cpu:2] phase=Running
  - do: 'delete: {kind: Pod, name: w0}'
    then: |
      - Pod w0 Running on=a-0 ready
      - PodGroup w0 minMember=1 minResources=[cpu:2] phase=Running
      + PodGroup w0 minMember=1 minResources=[cpu:2] phase=Inqueue
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {queue: red, minMember: 1}}, {apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w1}, annotations: {scheduling.k8s.io/group-name: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Pod deployment/w1 Running on=b-0 ready
      + PodGroup w1 minMember=1 phase=Running
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w2}, spec: {queue: blue, minMember: 2}}, {apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 4, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}, annotations: {scheduling.k8s.io/group-name: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=4 ready=4
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=a-0 ready
      + PodGroup w2 minMember=2 phase=Running
  - do: 'patch: {kind: Deployment, name: w2, set: {spec.replicas: 4}}'
---
seed: 200
parts: [Volcano, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {queue: default, minMember: 1, minResources: {cpu: 2}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w0}, annotations: {scheduling.k8s.io/group-name: w0}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + PodGroup w0 minMember=1 minResources=[cpu:2] phase=Running
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=b-0 ready
      - PodGroup w0 minMember=1 minResources=[cpu:2] phase=Running
      + Job w0 parallelism=1 failed=1 conditions=[Failed:BackoffLimitExceeded]
      + Pod job/w0 Failed on=b-0
      + PodGroup w0 minMember=1 minResources=[cpu:2] phase=Completed
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {volcano.sh/queue-name: red}}, spec: {submissionMode: HTTPMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {deletionRules: [{policy: DeleteNone, condition: {jobStatus: SUCCEEDED, ttlSeconds: 3}}, {policy: DeleteWorkers, condition: {jobDeploymentStatus: Failed}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, {replicas: 1, groupName: more, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/more Running on=a-0 ready
      + Pod rayjob/w1/more Running on=b-0 ready
      + Pod rayjob/w1/w Running on=b-0 ready
      + PodGroup rayjob/w1 minMember=4 minResources=[cpu:6 memory:5.36870912e+09] phase=Running
      + RayCluster rayjob/w1 replicas=[more:1 w:1] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 failed=1 conditions=[Failed:BackoffLimitExceeded]
      - Pod job/w0 Failed on=b-0
      - PodGroup w0 minMember=1 minResources=[cpu:2] phase=Completed
      + PodGroup w0 minMember=1 minResources=[cpu:2] phase=Inqueue
---
seed: 382
parts: [Volcano, node faults, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1, capability: {cpu: 2}}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 1, capability: {cpu: 2}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w0}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
      + PodGroup job/w0 minMember=1 minResources=[cpu:2] phase=Running
  - do: 'drain: {node: a-0, for: 12s}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=1 active=1 ready=1 failed=1
      + Pod job/w0 Running on=b-0 ready
  - do: 'fail: {node: b-0}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1 failed=1
      - Node b-0
      - Pod job/w0 Running on=b-0 ready
      - PodGroup job/w0 minMember=1 minResources=[cpu:2] phase=Running
      + Job w0 parallelism=1 failed=2
      + Node b-0 down taints=[unreachable:NoExecute unreachable:NoSchedule]
      + Pod job/w0 Running DeletionByTaintManager on=b-0 deleting
      + PodGroup job/w0 minMember=1 minResources=[cpu:2] phase=Inqueue
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w1}, spec: {selector: {matchLabels: {app: w1}}, minAvailable: 50%}}, {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {node: a-0}'
    then: |
      - Node a-0
      - Node b-0 down taints=[unreachable:NoExecute unreachable:NoSchedule]
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Node a-0 down taints=[unreachable:NoExecute unreachable:NoSchedule]
      + Node b-0 down taints=[unreachable:NoSchedule]
      + Pod raycluster/w1/headgroup Running DeletionByTaintManager on=a-0 deleting
      + Pod raycluster/w1/w Running DeletionByTaintManager on=a-0 deleting
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:2.147483648e+09] phase=Inqueue
      + RayCluster w1 replicas=[w:1] state=ready desired=1 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 384
parts: [Volcano, Deployment, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: blue}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}, annotations: {scheduling.volcano.sh/queue-name: blue}}, spec: {schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=b-0 ready
      + PodGroup deployment/w0 minMember=1 minResources=[cpu:0.5 memory:2.147483648e+09] phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:3] phase=Running
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/headgroup Running on=a-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, labels: {volcano.sh/queue-name: blue}}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Job rayjob/w2/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w2/headgroup Running on=b-0 ready
      + Pod rayjob/w2/submitter Running on=a-0 ready
      + Pod rayjob/w2/w Running on=a-0 ready
      + Pod rayjob/w2/w Running on=b-0 ready
      + PodGroup rayjob/w2 minMember=3 minResources=[cpu:3.5 memory:2.097152e+08] phase=Running
      + RayCluster rayjob/w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w2 status=Running entrypoint=RUNNING
---
seed: 96
parts: [Volcano, RayJob, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {volcano.sh/queue-name: default}}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {onSuccess: {policy: DeleteCluster}, onFailure: {policy: DeleteSelf}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + PodGroup rayjob/w0 minMember=3 minResources=[cpu:3.5 memory:2.097152e+08] phase=Running
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup job/w1 minMember=1 minResources=[cpu:1] phase=Running
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - PodGroup rayjob/w0 minMember=3 minResources=[cpu:3.5 memory:2.097152e+08] phase=Running
      - RayCluster rayjob/w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + PodGroup rayjob/w0 phase=Completed
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=w0}'
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w2}, annotations: {scheduling.volcano.sh/queue-name: default}}, spec: {schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + PodGroup deployment/w2 minMember=1 minResources=[cpu:1] phase=Running
  - do: 'delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=w0}'
---
seed: 108
parts: [Volcano, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w0}, annotations: {scheduling.volcano.sh/queue-name: default}}, spec: {restartPolicy: OnFailure, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=1 minResources=[cpu:1 memory:5.36870912e+09] phase=Running
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: red}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + PodGroup raycluster/w1 minMember=4 minResources=[cpu:3.5 memory:6.442450944e+09] phase=Running
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: scheduling.volcano.sh/v1beta1, kind: PodGroup, metadata: {name: w2}, spec: {queue: red, minMember: 1, minResources: {cpu: 5}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}, annotations: {scheduling.k8s.io/group-name: w2}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + PodGroup w2 minMember=1 minResources=[cpu:5] phase=Running
  - do: 'complete: {kind: Job, name: w2}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=b-0 ready
      - PodGroup w2 minMember=1 minResources=[cpu:5] phase=Running
      + PodGroup w2 minMember=1 minResources=[cpu:5] phase=Inqueue
  - do: 'patch: {kind: Job, name: w2, set: {spec.suspend: true}}'
    then: |
      + refused
  - do: 'complete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      - PodGroup job/w0 minMember=1 minResources=[cpu:1 memory:5.36870912e+09] phase=Running
      - refused
      + Job w0 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=b-0
      + Pod job/w0 Succeeded on=b-0
      + PodGroup job/w0 minMember=1 minResources=[cpu:1 memory:5.36870912e+09] phase=Completed
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Job w0 suspend parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
