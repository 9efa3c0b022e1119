seed: 701138
parts: [KAI, Pod, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 1}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 0, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: -1, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {kai.scheduler/queue: blue, app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi, nvidia.com/gpu: 1}}}]}}]'
    then: |
      + Pod w0 Running on=a-0 ready
      + PodGroup pod/w0 minMember=1 queue=blue class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: blue}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}, annotations: {gpu-fraction: ''0.7''}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=1
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Running on=b-0 ready
      + Pod kai-resource-reservation Running on=b-0 ready
      + PodGroup job/w1 minMember=1 queue=blue class=train
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=3 active=3 ready=1
      + Job w1 parallelism=3 active=3 ready=1 failed=1
  - do: 'complete: {kind: Job, name: w1}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {suspend: true, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + RayCluster w2 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
---
seed: 701023
parts: [KAI, RayJob, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 4}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 1}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: -1, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kai.scheduler/queue: default-queue}}, spec: {submissionMode: HTTPMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=a-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + PodGroup rayjob/w0 minMember=3 subGroups=[headgroup:1 w:2] queue=default-queue class=train
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 3, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, nvidia.com/gpu: 2}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=2
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + PodGroup job/w1 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + PodGroup raycluster/w2 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=build
      + RayCluster w2 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod rayjob/w0/headgroup Running on=a-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Failed entrypoint=RUNNING reason=AppFailed failed=1
---
seed: 701019
parts: [KAI, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 2}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 1, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 3, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: red}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + PodGroup job/w0 minMember=2 queue=red class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 1, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + PodGroup job/w1 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {replicas: 1, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=1 ready=1
      + Pod deployment/w2 Running on=a-0 ready
      + PodGroup deployment/w2 minMember=1 queue=red class=build-preemptible
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kai.scheduler/queue: red, priorityClassName: build}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + PodGroup job/w3 minMember=2 queue=red class=build
---
seed: 701006
parts: [KAI, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 1, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {gpu-fraction: ''0.25''}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod kai-resource-reservation Running on=a-0 ready
      + Pod kai-resource-reservation Running on=b-0 ready
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      - Pod kai-resource-reservation Running on=a-0 ready
      - Pod kai-resource-reservation Running on=b-0 ready
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Pod raycluster/w0/headgroup Pending Unschedulable
      + Pod raycluster/w0/w Pending Unschedulable
      + Pod raycluster/w0/w Pending Unschedulable
      + Pod raycluster/w0/w Pending Unschedulable
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=build-preemptible
      + RayCluster w0 replicas=[w:3] state=ready desired=3 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + PodGroup job/w2 minMember=1 queue=red class=build-preemptible
  - do: 'fail: {head: w0}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - PodGroup raycluster/w0 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      - RayCluster w0 replicas=[w:3] state=ready desired=3 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Pod raycluster/w0/w Pending Unschedulable
      + PodGroup raycluster/w0 minMember=5 subGroups=[headgroup:1 w:4] queue=red class=train
      + RayCluster w0 replicas=[w:4] state=ready desired=4 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701066
parts: [KAI, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 1, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: -1, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 0, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: blue}}, spec: {suspend: true, upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - Pod raycluster/w1/w Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - PodGroup raycluster/w1 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      - RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + PodGroup raycluster/w1 minMember=1 subGroups=[headgroup:1] queue=red class=train
      + RayCluster w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: false}}'
    then: |
      - RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 subGroups=[headgroup:1 w:3] queue=blue class=train
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701025
parts: [KAI, RayCluster, Pod, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 4}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}, annotations: {gpu-fraction: ''0.7''}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod kai-resource-reservation Running on=b-0 ready
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=train
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {kai.scheduler/queue: red, app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}]'
    then: |
      + Pod w1 Running on=b-0 ready
      + PodGroup pod/w1 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}, annotations: {gpu-fraction: ''0.5''}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=a-0 ready
      + Pod kai-resource-reservation Running on=a-0 ready
      + PodGroup job/w2 minMember=1 queue=red class=train
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.gpu.quota: 4}}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {submissionMode: InteractiveMode, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w3 status=Waiting
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w4, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 3, suspend: true, template: {metadata: {labels: {app: w4}, annotations: {gpu-fraction: ''0.5''}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      + Job w4 suspend parallelism=3
---
seed: 701020
parts: [KAI, Pod, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {kai.scheduler/queue: default-queue, app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w0 Running on=b-0 ready
      + PodGroup pod/w0 minMember=1 queue=default-queue class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: red}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 3, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup job/w1 minMember=2 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + PodGroup raycluster/w2 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      + RayCluster w2 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w2}'
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.gpu.limit: 1}}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {suspend: true, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + RayCluster w3 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
---
seed: 701072
parts: [KAI, RayCluster, RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: 5000, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 1, limit: 3, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: blue}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + PodGroup raycluster/w0 minMember=2 subGroups=[headgroup:1 w:1] queue=blue class=train
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {kai.scheduler/queue: red}, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: K8sJobMode, activeDeadlineSeconds: 20, entrypoint: x, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w1 status=Failed reason=DeadlineExceeded failed=1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: blue, kai.scheduler/preemptibility: preemptible}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + PodGroup job/w2 minMember=2 queue=blue class=train
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 2}}'
  - do: 'delete: {kind: RayJob, name: w1}'
    then: |
      - RayJob w1 status=Failed reason=DeadlineExceeded failed=1
---
seed: 701102
parts: [KAI, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 2}, taints: [{key: team, value: x, effect: NoExecute}]}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: 4000, limit: 5000, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 0, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: -1, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0 taints=[team:NoExecute]
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: red}, annotations: {kai.scheduler/batch-min-member: ''2'', raysim/runtime: 2s}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1
      + Pod job/w0 Pending
      + PodGroup job/w0 minMember=2 queue=red class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: blue}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, backoffLimit: 0, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, tolerations: [{key: team, value: other}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 1}}]'
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 active=1
      - Pod job/w0 Pending
      - PodGroup job/w0 minMember=2 queue=red class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + PodGroup job/w2 minMember=1 queue=red class=build-preemptible
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: team, value: x, effect: NoSchedule}]}}'
    then: |
      - Node a-0 taints=[team:NoExecute]
      + Node a-0 taints=[team:NoSchedule]
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=b-0 ready
      - Pod job/w2 Running on=b-0 ready
      - PodGroup job/w2 minMember=1 queue=red class=build-preemptible
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.cpu.limit: -1}}'
---
seed: 701085
parts: [KAI, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 1}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: 3, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 1, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: 5000, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 3, limit: 3, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: blue, kai.scheduler/preemptibility: preemptible}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=2 queue=blue class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: default-queue}}, spec: {parallelism: 2, suspend: true, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=2
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2, labels: {kai.scheduler/queue: blue}}, spec: {replicas: 2, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=2 ready=2
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=a-0 ready
      + PodGroup deployment/w2 minMember=1 queue=blue class=inference
      + PodGroup deployment/w2 minMember=1 queue=blue class=inference
  - do: 'delete: {kind: Deployment, name: w2}'
    then: |
      - Deployment w2 replicas=2 ready=2
      - Pod deployment/w2 Running on=a-0 ready
      - Pod deployment/w2 Running on=a-0 ready
      - PodGroup deployment/w2 minMember=1 queue=blue class=inference
      - PodGroup deployment/w2 minMember=1 queue=blue class=inference
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.gpu.quota: 4}}'
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 suspend parallelism=2
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 suspend parallelism=2
---
seed: 701068
parts: [KAI, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 2}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 2, suspend: true, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 suspend parallelism=2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + PodGroup job/w1 minMember=1 queue=red class=train
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=2
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + PodGroup job/w0 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, nvidia.com/gpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + PodGroup raycluster/w2 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      + RayCluster w2 replicas=[w:3] desired=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=2 failed=2 conditions=[Failed:BackoffLimitExceeded]
      + Pod job/w0 Failed on=a-0
      + Pod job/w0 Failed on=a-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w3/headgroup Running on=a-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + Pod raycluster/w3/w Running on=b-0 ready
      + PodGroup raycluster/w3 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=train
      + RayCluster w3 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701022
parts: [KAI, Job, RayCluster, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: -1, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 1, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: green}, spec: {parentQueue: top, resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: -1, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: green}}, spec: {parallelism: 1, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + PodGroup job/w0 minMember=1 queue=green class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: green, priorityClassName: build}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi, nvidia.com/gpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=2 subGroups=[headgroup:1 w:1] queue=green class=build
      + RayCluster w1 replicas=[w:3] desired=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - RayCluster w1 replicas=[w:3] desired=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: Queue, name: blue, set: {spec.resources.gpu.limit: 1}}'
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w2, labels: {kai.scheduler/queue: green, priorityClassName: build-preemptible, app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}]'
    then: |
      + Pod w2 Running on=b-0 ready
      + PodGroup pod/w2 minMember=1 queue=green class=build-preemptible
  - do: 'delete: {kind: Pod, selector: app=w2, count: 1}'
    then: |
      - Pod w2 Running on=b-0 ready
      - PodGroup pod/w2 minMember=1 queue=green class=build-preemptible
---
seed: 701126
parts: [KAI, Job, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 4}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 1}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 2, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: red}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=2 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + PodGroup raycluster/w1 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=train
      + RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + PodGroup raycluster/w2 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=build-preemptible
      + RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.gpu.quota: 4}}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kai.scheduler/queue: red, priorityClassName: build}}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, clusterSelector: {ray.io/cluster: w1}}}]'
    then: |
      + RayJob w3 status=Initializing
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w4, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 2, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w4}}, spec: {restartPolicy: OnFailure, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Job w4 parallelism=2 active=2 ready=2
      + Pod job/w4 Running on=a-0 ready
      + Pod job/w4 Running on=a-0 ready
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup job/w4 minMember=1 queue=red class=build-preemptible
      + RayCluster w1 replicas=[w:1] state=ready desired=2 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701067
parts: [KAI, RayCluster, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 1}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 2}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/more Running on=a-0 ready
      + Pod raycluster/w0/more Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 subGroups=[headgroup:1 w:1 more:2] queue=red class=train
      + RayCluster w0 replicas=[more:1 w:1] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}]}}}}]'
    then: |
      - Pod raycluster/w0/headgroup Running on=a-0 ready
      - Pod raycluster/w0/more Running on=a-0 ready
      - Pod raycluster/w0/more Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[more:1 w:1] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Deployment w1 replicas=4 ready=1
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Running on=b-0 ready
      + Pod raycluster/w0/headgroup Pending Unschedulable
      + Pod raycluster/w0/more Pending Unschedulable
      + Pod raycluster/w0/more Pending Unschedulable
      + Pod raycluster/w0/w Pending Unschedulable
      + PodGroup deployment/w1 minMember=1 queue=red class=inference
      + PodGroup deployment/w1 minMember=1 queue=red class=inference
      + PodGroup deployment/w1 minMember=1 queue=red class=inference
      + PodGroup deployment/w1 minMember=1 queue=red class=inference
      + RayCluster w0 replicas=[more:1 w:1] state=ready desired=3 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + PodGroup raycluster/w2 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      + RayCluster w2 replicas=[w:3] desired=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Pending Unschedulable
      - Pod raycluster/w0/more Pending Unschedulable
      - Pod raycluster/w0/more Pending Unschedulable
      - Pod raycluster/w0/w Pending Unschedulable
      - RayCluster w0 replicas=[more:1 w:1] state=ready desired=3 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[more:1 w:1] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
---
seed: 701120
parts: [KAI, Deployment, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 2}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: -1, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: -1, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=b-0 ready
      + PodGroup deployment/w0 minMember=1 queue=red class=inference
      + PodGroup deployment/w0 minMember=1 queue=red class=inference
      + PodGroup deployment/w0 minMember=1 queue=red class=inference
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup job/w1 minMember=1 queue=red class=build-preemptible
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: default-queue, priorityClassName: build-preemptible}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + PodGroup job/w2 minMember=1 queue=default-queue class=build-preemptible
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=3 ready=3
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=b-0 ready
      - PodGroup deployment/w0 minMember=1 queue=red class=inference
      - PodGroup deployment/w0 minMember=1 queue=red class=inference
      - PodGroup deployment/w0 minMember=1 queue=red class=inference
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kai.scheduler/queue: red}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w3/headgroup Running on=a-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + PodGroup raycluster/w3 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=train
      + RayCluster w3 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w3}'
---
seed: 701011
parts: [KAI, RayCluster, Deployment, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: 3, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=4 subGroups=[headgroup:1 w:3] queue=red class=train
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1
      + Pod deployment/w1 Pending Unschedulable
      + PodGroup deployment/w1 minMember=1 queue=red class=inference
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red, kai.scheduler/preemptibility: preemptible}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi, nvidia.com/gpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=2 active=2
      + Pod job/w2 Pending Unschedulable
      + Pod job/w2 Pending Unschedulable
      + PodGroup job/w2 minMember=2 queue=red class=train
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=a-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kai.scheduler/queue: red}}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w3 status=Initializing
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w4, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w4}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w4 parallelism=2 active=2 ready=1
      + Pod job/w4 Pending Unschedulable
      + Pod job/w4 Running on=b-0 ready
      + PodGroup job/w4 minMember=1 queue=red class=build-preemptible
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.gpu.quota: 4}}'
---
seed: 701055
parts: [KAI, RayCluster, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 4}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {resources: {cpu: {quota: 4000, limit: 5000, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: green}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 3, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: green}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + PodGroup raycluster/w0 minMember=4 subGroups=[headgroup:1 w:3] queue=green class=train
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + PodGroup raycluster/w1 minMember=3 subGroups=[headgroup:1 w:2] queue=red class=train
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=b-0
      + Pod job/w2 Succeeded on=b-0
      + PodGroup job/w2 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kai.scheduler/queue: green, priorityClassName: build-preemptible}}, spec: {submissionMode: HTTPMode, entrypoint: x, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w3 status=Running entrypoint=RUNNING
---
seed: 701140
parts: [KAI, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 4}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 1, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: -1, limit: -1, overQuotaWeight: 1}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: side, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: green}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: blue}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=5 subGroups=[headgroup:1 w:4] queue=blue class=train
      + RayCluster w0 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: blue}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=4 subGroups=[headgroup:1 w:3] queue=blue class=train
      + RayCluster w1 replicas=[w:3] desired=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 3}}'
    then: |
      - PodGroup raycluster/w0 minMember=5 subGroups=[headgroup:1 w:4] queue=blue class=train
      - RayCluster w0 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=7 subGroups=[headgroup:1 w:6] queue=blue class=train
      + RayCluster w0 replicas=[w:3] state=ready desired=6 ready=6 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=a-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - PodGroup raycluster/w0 minMember=7 subGroups=[headgroup:1 w:6] queue=blue class=train
      - RayCluster w0 replicas=[w:3] state=ready desired=6 ready=6 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayCluster w1 replicas=[w:3] desired=3 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701128
parts: [KAI, Deployment, Pod, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 3, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: 3, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: 5000, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 1, limit: 2, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: -1, limit: 2, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=1
      + Pod deployment/w0 Pending Unschedulable
      + Pod deployment/w0 Running on=a-0 ready
      + PodGroup deployment/w0 minMember=1 queue=red class=inference
      + PodGroup deployment/w0 minMember=1 queue=red class=inference
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {kai.scheduler/queue: blue, app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}]'
    then: |
      + Pod w1 Running on=a-0 ready
      + PodGroup pod/w1 minMember=1 queue=blue class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, labels: {kai.scheduler/queue: blue}, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + PodGroup rayjob/w2 minMember=1 subGroups=[headgroup:1] queue=blue class=train
      + RayJob w2 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w3, labels: {kai.scheduler/queue: blue, priorityClassName: build}}, spec: {replicas: 2, selector: {matchLabels: {app: w3}}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 2}}}]}}}}]'
    then: |
      + Deployment w3 replicas=2 ready=1
      + Pod deployment/w3 Pending Unschedulable
      + Pod deployment/w3 Running on=b-0 ready
      + PodGroup deployment/w3 minMember=1 queue=blue class=build
      + PodGroup deployment/w3 minMember=1 queue=blue class=build
---
seed: 701021
parts: [KAI, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 4}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 1, limit: 2, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 1, limit: -1, overQuotaWeight: 1}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: green}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=train
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: blue}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
      + PodGroup job/w1 minMember=1 queue=blue class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=1 active=1
      + Pod job/w2 Pending Unschedulable
      + PodGroup job/w2 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kai.scheduler/queue: blue, priorityClassName: build-preemptible}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w3/headgroup Running on=a-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + PodGroup raycluster/w3 minMember=2 subGroups=[headgroup:1 w:1] queue=blue class=build-preemptible
      + RayCluster w3 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701014
parts: [KAI, Pod, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 4}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 2, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: side, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {kai.scheduler/queue: red, app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}]'
    then: |
      + Pod w0 Running on=a-0 ready
      + PodGroup pod/w0 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kai.scheduler/queue: red}, annotations: {kai.scheduler/batch-min-member: ''2''}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}, annotations: {gpu-fraction: ''0.5''}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod kai-resource-reservation Running on=b-0 ready
      + PodGroup job/w1 minMember=2 queue=red class=train
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 2, suspend: true, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w2 suspend parallelism=2
  - do: 'patch: {kind: Queue, name: red, set: {spec.priority: 200}}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kai.scheduler/queue: red, priorityClassName: build}, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}, annotations: {gpu-fraction: ''0.25''}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w3/headgroup Pending Unschedulable
      + Pod rayjob/w3/w Pending Unschedulable
      + PodGroup rayjob/w3 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=build
      + RayCluster rayjob/w3 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayJob w3 status=Initializing
  - do: 'delete: {kind: Pod, selector: app=w3, count: 1}'
---
seed: 701132
parts: [KAI, Job, RayCluster, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 7, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: -1, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 1, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: blue}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + PodGroup job/w0 minMember=1 queue=blue class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: blue, priorityClassName: build}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {gpu-fraction: ''0.5''}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {gpu-fraction: ''0.7''}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=2 subGroups=[headgroup:1 w:1] queue=blue class=build
      + RayCluster w1 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Pending Unschedulable
      + PodGroup deployment/w2 minMember=1 queue=red class=inference
      + PodGroup deployment/w2 minMember=1 queue=red class=inference
      + PodGroup deployment/w2 minMember=1 queue=red class=inference
  - do: 'delete: {kind: RayCluster, name: w1}'
    then: |
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - PodGroup raycluster/w1 minMember=2 subGroups=[headgroup:1 w:1] queue=blue class=build
      - RayCluster w1 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: Queue, name: red, set: {spec.resources.gpu.limit: 1}}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      + Job w3 parallelism=1 active=1 ready=1
      + Pod job/w3 Running on=a-0 ready
      + PodGroup job/w3 minMember=1 queue=red class=build-preemptible
---
seed: 701112
parts: [KAI, taints, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 6, memory: 31Gi, nvidia.com/gpu: 2}, taints: [{key: team, value: x, effect: NoSchedule}]}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: 3, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: side}, spec: {resources: {cpu: {quota: -1, limit: 5000, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 0, limit: 2, overQuotaWeight: 1}}}}'
steps:
  - then: |
      + Node a-0 taints=[team:NoSchedule]
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 3, podReplacementPolicy: Failed, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 2}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=1
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi, nvidia.com/gpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + PodGroup raycluster/w1 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=build-preemptible
      + RayCluster w1 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {gpu-fraction: ''0.5''}}, spec: {schedulerName: kai-scheduler, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}, annotations: {gpu-fraction: ''0.7''}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + PodGroup raycluster/w2 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=train
      + RayCluster w2 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 active=3 ready=1
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Running on=b-0 ready
      - Pod raycluster/w2/headgroup Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - RayCluster w2 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Job w0 suspend parallelism=3
      + Pod kai-resource-reservation Running on=a-0 ready
      + Pod kai-resource-reservation Running on=b-0 ready
      + Pod raycluster/w2/headgroup Running on=a-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + RayCluster w2 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 701052
parts: [KAI, RayCluster, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 31Gi, nvidia.com/gpu: 3}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 4, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 1, limit: -1, overQuotaWeight: 2}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {resources: {cpu: {quota: -1, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kai.scheduler/queue: blue}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + PodGroup raycluster/w0 minMember=3 subGroups=[headgroup:1 w:2] queue=blue class=train
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1, labels: {kai.scheduler/queue: blue}}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, nvidia.com/gpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=1
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Running on=b-0 ready
      + PodGroup deployment/w1 minMember=1 queue=blue class=inference
      + PodGroup deployment/w1 minMember=1 queue=blue class=inference
      + PodGroup deployment/w1 minMember=1 queue=blue class=inference
      + PodGroup deployment/w1 minMember=1 queue=blue class=inference
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: blue}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + PodGroup raycluster/w2 minMember=7 subGroups=[headgroup:1 w:6] queue=blue class=train
      + RayCluster w2 replicas=[w:3] desired=6 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w2, set: {spec.workerGroupSpecs.w.replicas: 1}}'
    then: |
      - Pod raycluster/w2/headgroup Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - Pod raycluster/w2/w Pending Unschedulable
      - PodGroup raycluster/w2 minMember=7 subGroups=[headgroup:1 w:6] queue=blue class=train
      - RayCluster w2 replicas=[w:3] desired=6 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + PodGroup raycluster/w2 minMember=3 subGroups=[headgroup:1 w:2] queue=blue class=train
      + RayCluster w2 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kai.scheduler/queue: blue}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w3/headgroup Pending Unschedulable
      + Pod raycluster/w3/w Pending Unschedulable
      + Pod raycluster/w3/w Pending Unschedulable
      + Pod raycluster/w3/w Pending Unschedulable
      + Pod raycluster/w3/w Pending Unschedulable
      + PodGroup raycluster/w3 minMember=5 subGroups=[headgroup:1 w:4] queue=blue class=train
      + RayCluster w3 replicas=[w:2] desired=4 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'delete: {kind: Pod, selector: app=w2, count: 1}'
---
seed: 701107
parts: [KAI, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kai: {stalenessGracePeriod: 10s}, kuberay: {batchScheduler: kai-scheduler}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 8, memory: 31Gi, nvidia.com/gpu: 1}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi, nvidia.com/gpu: 3}}]}'
objects:
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: top}, spec: {resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 1}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 3, limit: -1, overQuotaWeight: 1}}}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: red}, spec: {parentQueue: top, resources: {cpu: {quota: 0, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 2}, gpu: {quota: 2, limit: -1, overQuotaWeight: 2}}, priority: 150}}'
  - '{apiVersion: scheduling.run.ai/v2, kind: Queue, metadata: {name: blue}, spec: {parentQueue: top, resources: {cpu: {quota: 4000, limit: -1, overQuotaWeight: 2}, memory: {quota: -1, limit: -1, overQuotaWeight: 1}, gpu: {quota: -1, limit: -1, overQuotaWeight: 2}}}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kai.scheduler/queue: red}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulerName: kai-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi, nvidia.com/gpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup job/w0 minMember=1 queue=red class=train
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kai.scheduler/queue: red}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=train
      + RayCluster w1 replicas=[w:3] desired=3 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/headgroup Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kai.scheduler/queue: red, priorityClassName: build-preemptible}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {schedulerName: kai-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 2}}}]}}}]}}]'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 parallelism=3 active=3 ready=1 failed=2
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
      + Pod raycluster/w2/headgroup Running on=a-0 ready
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Running on=b-0 ready
      + PodGroup raycluster/w2 minMember=2 subGroups=[headgroup:1 w:1] queue=red class=build-preemptible
      + RayCluster w2 replicas=[w:2] desired=2 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
