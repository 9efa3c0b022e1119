seed: 720190
parts: [Kubernetes' gangs, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
      + Pod job/w0 Failed on=a-0
      + Pod job/w0 Failed on=b-0
      + Pod job/w0 Failed on=b-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup w1 minCount=2
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
      - Pod job/w0 Failed on=a-0
      - Pod job/w0 Failed on=b-0
      - Pod job/w0 Failed on=b-0
---
seed: 720204
parts: [Kubernetes' gangs, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 1, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + PodGroup w0 minCount=2
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 1}}}}, {apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w1}}, spec: {schedulingGroup: {podGroupName: w1}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + PodGroup w1 minCount=1
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 4}}'
    then: |
      - Job w0 parallelism=1 failed=1 conditions=[Failed:DeadlineExceeded]
      + Job w0 parallelism=4 failed=1 conditions=[Failed:DeadlineExceeded]
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 1}}'
    then: |
      - Deployment w1 replicas=4 ready=4
      - Pod deployment/w1 Running on=a-0 ready
      - Pod deployment/w1 Running on=b-0 ready
      - Pod deployment/w1 Running on=b-0 ready
      + Deployment w1 replicas=1 ready=1
---
seed: 720189
parts: [Kubernetes' gangs, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {gang: {minCount: 1}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 0, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + PodGroup w0 minCount=1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minCount=2
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=2
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + Job w0 parallelism=3 failed=2 conditions=[Failed:DeadlineExceeded]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 2}}'
    then: |
      - RayCluster w1 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayCluster w1 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
---
seed: 720201
parts: [Kubernetes' gangs, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=3
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=3
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minCount=5
      + RayCluster w1 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=5
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.suspend: true}}'
    then: |
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minCount=3
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=3
      + PodGroup raycluster/w0 minCount=1
      + RayCluster w0 replicas=[w:2] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=1
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 3}}'
    then: |
      - PodGroup raycluster/w1 minCount=5
      - RayCluster w1 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w1 minCount=5
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minCount=7
      + RayCluster w1 replicas=[w:3] state=ready desired=6 ready=6 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=7
---
seed: 720194
parts: [Kubernetes' gangs, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=gpu-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=4
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=4
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 3}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2
      + Pod job/w1 Pending
      + Pod job/w1 Pending
      + PodGroup w1 minCount=3
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=gpu-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: false}}'
    then: |
      - RayCluster w0 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Pod raycluster/w0/headgroup Running on=gpu-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=2 active=2
      - Pod job/w1 Pending
      - Pod job/w1 Pending
---
seed: 720123
parts: [Kubernetes' gangs, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=2
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=2
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minCount=2
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=2
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''True''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minCount=4
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=4
  - do: 'fail: {head: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/headgroup Running on=a-0 ready
---
seed: 720227
parts: [Kubernetes' gangs, affinity, RayCluster, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]}}}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=2
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=2
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 2}}'
    then: |
      - PodGroup raycluster/w0 minCount=2
      - RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=2
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=3
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=3
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minCount=3
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=3
      + PodGroup raycluster/w0 minCount=2
      + RayCluster w0 replicas=[w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=2
  - do: 'patch: {kind: Node, name: a-0, set: {metadata.labels.zone: west}}'
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}, {apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w1 Pending
      + PodGroup w1 minCount=2
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minCount=2
      - RayCluster w0 replicas=[w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=2
---
seed: 720228
parts: [Kubernetes' gangs, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=3
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=3
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - PodGroup raycluster/w0 minCount=3
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=3
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minCount=3
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=3
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'fail: {head: w1}'
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m}}'
---
seed: 720168
parts: [Kubernetes' gangs, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {gang: {minCount: 1}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=gpu-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + PodGroup w0 minCount=1
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 2}}'
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=gpu-0 ready
      - Pod job/w0 Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 2}}, priorityClassName: gang-first}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, schedulingGroup: {podGroupName: w1}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=gpu-0 ready
      + Pod job/w1 Running on=gpu-0 ready
      + PodGroup w1 minCount=2
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=gpu-0 ready
      - Pod job/w1 Running on=gpu-0 ready
      + Job w1 suspend parallelism=2
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: false}}'
    then: |
      - Job w1 suspend parallelism=2
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=gpu-0 ready
      + Pod job/w1 Running on=gpu-0 ready
---
seed: 720178
parts: [Kubernetes' gangs, taints, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}, taints: [{key: team, value: x, effect: NoExecute}]}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0 taints=[team:NoExecute]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, value: other}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
  - do: 'patch: {kind: Node, name: gpu-0, set: {spec.taints: [{key: team, value: x, effect: PreferNoSchedule}]}}'
    then: |
      - Node gpu-0 taints=[team:NoExecute]
      + Node gpu-0 taints=[team:PreferNoSchedule]
  - do: 'patch: {kind: Node, name: b-0, set: {spec.taints: [{key: team, value: x, effect: NoSchedule}]}}'
    then: |
      - Node b-0
      + Node b-0 taints=[team:NoSchedule]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: gang-first, tolerations: [{key: team, value: other}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: gang-first, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending SchedulerError
      + Pod raycluster/w1/w Pending SchedulerError
      + Pod raycluster/w1/w Pending SchedulerError
      + PodGroup raycluster/w1 minCount=3
      + RayCluster w1 replicas=[w:1] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Workload raycluster/w1 minCount=3
---
seed: 720167
parts: [Kubernetes' gangs, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {basic: {}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup w0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=gpu-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + Pod raycluster/w1/w Running on=gpu-0 ready
      + PodGroup raycluster/w1 minCount=4
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=4
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 1}}'
    then: |
      - Pod raycluster/w1/w Running on=b-0 ready
      - Pod raycluster/w1/w Running on=gpu-0 ready
      - PodGroup raycluster/w1 minCount=4
      - RayCluster w1 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w1 minCount=4
      + PodGroup raycluster/w1 minCount=2
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=gpu-0 ready
---
seed: 720130
parts: [Kubernetes' gangs, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''True''}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + PodGroup raycluster/w0 minCount=1
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=1
  - do: 'fail: {head: w0}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - PodGroup raycluster/w0 minCount=1
      - RayCluster w0 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      - Workload raycluster/w0 minCount=1
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1
      + Pod job/w1 Pending
      + PodGroup w1 minCount=2
---
seed: 720102
parts: [Kubernetes' gangs, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w1}'
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w2}, spec: {schedulingPolicy: {gang: {minCount: 3}}, priorityClassName: gang-first}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, schedulingGroup: {podGroupName: w2}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 4}}]'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + PodGroup w2 minCount=3
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Job, name: w2, set: {spec.parallelism: 2}}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w2 Running on=b-0 ready
      - Pod raycluster/w1/headgroup Pending Unschedulable
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Job, name: w2, set: {spec.suspend: true}}'
    then: |
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=b-0 ready
      + Job w2 suspend parallelism=2
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - Job w2 suspend parallelism=2
---
seed: 720113
parts: [Kubernetes' gangs, RayService, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=gpu-0 ready
      + RayCluster rayservice/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {basic: {}}, priorityClassName: gang-first}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup w1
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/headgroup Running on=gpu-0 ready
  - do: 'complete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Pod job/w1 Running on=b-0 ready
      + Job w1 parallelism=3 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w1 Succeeded on=a-0
      + Pod job/w1 Succeeded on=b-0
      + Pod job/w1 Succeeded on=b-0
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=gpu-0 ready
      - Pod rayservice/w0/w Running on=gpu-0 ready
      - RayCluster rayservice/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
  - do: 'complete: {kind: Job, name: w1}'
---
seed: 720246
parts: [Kubernetes' gangs, Job, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {gang: {minCount: 1}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
      + PodGroup w0 minCount=1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: gang-first, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: gang-first, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending SchedulerError
      + Pod raycluster/w1/w Pending SchedulerError
      + PodGroup raycluster/w1 minCount=2
      + RayCluster w1 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Workload raycluster/w1 minCount=2
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      + Job w0 parallelism=3 active=1 ready=1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''false''}, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: HTTPMode, entrypoint: x, clusterSelector: {ray.io/cluster: w1}}}]'
    then: |
      + RayJob w2 status=Initializing
---
seed: 720103
parts: [Kubernetes' gangs, taints, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}, taints: [{key: team, value: x, effect: PreferNoSchedule}]}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:PreferNoSchedule]
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {basic: {}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
      + PodGroup w0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 2}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1
      + Pod job/w1 Pending
      + PodGroup w1 minCount=2
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + PodGroup raycluster/w2 minCount=2
      + RayCluster w2 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w2 minCount=2
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=1 active=1
      - Pod job/w1 Pending
      + Job w1 suspend parallelism=1
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 suspend parallelism=1
  - do: 'fail: {head: w2}'
---
seed: 720203
parts: [Kubernetes' gangs, taints, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}, taints: [{key: team, value: x, effect: NoSchedule}]}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:NoSchedule]
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 replicas=[w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''false''}}, spec: {submissionMode: HTTPMode, entrypoint: x, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=gpu-0 ready
      + Pod raycluster/w2/w Running on=gpu-0 ready
      + Pod raycluster/w2/w Running on=gpu-0 ready
      + PodGroup raycluster/w2 minCount=3
      + RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w2 minCount=3
---
seed: 720108
parts: [Kubernetes' gangs, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=3
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=3
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''True''}}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + PodGroup raycluster/w1 minCount=2
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 minCount=2
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - PodGroup raycluster/w0 minCount=3
      - RayCluster w0 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      - Workload raycluster/w0 minCount=3
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 1}}'
---
seed: 720180
parts: [Kubernetes' gangs, RayCluster, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''True''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + PodGroup raycluster/w0 minCount=4
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=4
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m}}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: HTTPMode, entrypoint: x, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.suspend: true}}'
    then: |
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - PodGroup raycluster/w0 minCount=4
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
      - Workload raycluster/w0 minCount=4
      + PodGroup raycluster/w0 minCount=1
      + RayCluster w0 replicas=[w:3] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Failed entrypoint=RUNNING reason=AppFailed failed=1
      + Workload raycluster/w0 minCount=1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, suspend: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w2 suspend status=Suspended
---
seed: 720162
parts: [Kubernetes' gangs, RayCluster, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''false''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/more Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + RayCluster w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m}}'
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/more Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - RayCluster w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {suspend: true, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + RayCluster w2 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'fail: {head: w2}'
  - do: 'fail: {selector: app=w2, count: 1, exitCode: 0}'
---
seed: 720148
parts: [Kubernetes' gangs, RayCluster, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''True''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + PodGroup raycluster/w0 minCount=4
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=4
  - do: 'fail: {head: w0}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - PodGroup raycluster/w0 minCount=4
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 minCount=4
      + Pod raycluster/w0/w Running on=b-0 ready
      + PodGroup raycluster/w0 minCount=5
      + RayCluster w0 replicas=[w:4] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 minCount=5
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {gang: {minCount: 2}}, priorityClassName: gang-first}}, {apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}]'
    then: |
      + Pod w1 Pending
      + PodGroup w1 minCount=2
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + PodGroup raycluster/w2 minCount=3
      + RayCluster w2 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Workload raycluster/w2 minCount=3
---
seed: 720119
parts: [Kubernetes' gangs, Deployment, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4 ready=4
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=b-0 ready
      + Pod deployment/w0 Running on=gpu-0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 2}}'
    then: |
      - Deployment w0 replicas=4 ready=4
      - Pod deployment/w0 Running on=b-0 ready
      - Pod deployment/w0 Running on=b-0 ready
      + Deployment w0 replicas=2 ready=2
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=2 ready=2
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: gang-first, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: gang-first, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Pending SchedulerError
      + Pod raycluster/w1/w Pending SchedulerError
      + PodGroup raycluster/w1 minCount=2
      + RayCluster w1 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Workload raycluster/w1 minCount=2
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w2}, spec: {schedulingPolicy: {gang: {minCount: 2}}, priorityClassName: gang-first}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, backoffLimit: 0, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, schedulingGroup: {podGroupName: w2}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=1 active=1
      + Pod job/w2 Pending
      + PodGroup w2 minCount=2
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w1/headgroup Pending SchedulerError
      - Pod raycluster/w1/w Pending SchedulerError
      - RayCluster w1 replicas=[w:1] desired=1 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayCluster w1 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
---
seed: 720139
parts: [Kubernetes' gangs, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {suspend: true, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''True''}}, spec: {suspend: true, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}]'
    then: |
      + RayCluster w1 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + PodGroup raycluster/w2 minCount=4
      + RayCluster w2 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w2 minCount=4
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: RayCluster, name: w2, set: {spec.workerGroupSpecs.w.replicas: 3}}'
---
seed: 720133
parts: [Kubernetes' gangs, RayCluster, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {ray.io/gang-scheduling-enabled: ''false''}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w2}, spec: {schedulingPolicy: {gang: {minCount: 3}}, priorityClassName: gang-first}}, {apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 4, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {schedulingGroup: {podGroupName: w2}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Deployment w2 replicas=4 ready=4
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod raycluster/w1/headgroup Pending Unschedulable
      + PodGroup w2 minCount=3
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
---
seed: 720239
parts: [Kubernetes' gangs, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: kubernetes}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: gang-first}, value: 500}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w0}, spec: {schedulingPolicy: {basic: {}}}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w0}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + PodGroup w0
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 suspend parallelism=2
  - do: 'apply: [{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: w1}, spec: {schedulingPolicy: {basic: {}}, priorityClassName: gang-first}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, schedulingGroup: {podGroupName: w1}, priorityClassName: gang-first, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      + PodGroup w1
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + Pod raycluster/w2/w Pending Unschedulable
      + PodGroup raycluster/w2 minCount=3
      + RayCluster w2 replicas=[w:2] desired=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + Workload raycluster/w2 minCount=3
