seed: 820
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, deletionStrategy: {onSuccess: {policy: DeleteNone}, onFailure: {policy: DeleteWorkers}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/more Running on=a-0 ready
      + Pod rayjob/w0/submitter Running on=b-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[more:1 w:1] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: Pod, selector: job-name=w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      - Pod rayjob/w0/submitter Running on=b-0 ready
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 failed=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=b-0
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 succeeded=1 failed=1 conditions=[Complete:CompletionsReached]
      - Pod rayjob/w0/submitter Succeeded on=b-0
---
seed: 851
parts: [RayJob, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: InteractiveMode, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Waiting
  - do: 'complete: {kind: RayJob, name: w0}'
  - do: 'patch: {kind: RayJob, name: w0, set: {spec.jobId: mine}}'
    then: |
      - RayJob w0 status=Waiting
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}]'
    then: |
      + Pod w1 Running on=b-0 ready
  - do: 'delete: {kind: Pod, name: w1}'
    then: |
      - Pod w1 Running on=b-0 ready
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Failed entrypoint=FAILED reason=AppFailed failed=1
  - do: 'patch: {kind: RayJob, name: w0, set: {spec.jobId: mine}}'
---
seed: 200057
parts: [RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/more Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: HTTPMode, entrypoint: x, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w1 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/more Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - RayCluster w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[more:1 w:2] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'fail: {head: w0}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2}, spec: {submissionMode: InteractiveMode, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w2 status=Initializing
---
seed: 699
parts: [RayJob, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: HTTPMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=gpu-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=gpu-0 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 1}}'
    then: |
      - Deployment w1 replicas=4 ready=4
      - Pod deployment/w1 Running on=b-0 ready
      - Pod deployment/w1 Running on=b-0 ready
      - Pod deployment/w1 Running on=gpu-0 ready
      + Deployment w1 replicas=1 ready=1
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 5}}'
    then: |
      - Deployment w1 replicas=1 ready=1
      + Deployment w1 replicas=5 ready=5
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=gpu-0 ready
---
seed: 507
parts: [RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 0, activeDeadlineSeconds: 12, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - RayJob w1 status=Running entrypoint=RUNNING
      + RayJob w1 status=Running entrypoint=RUNNING failed=1
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
  - do: 'patch: {kind: RayJob, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod rayjob/w1/headgroup Running on=b-0 ready
      - Pod rayjob/w1/w Running on=a-0 ready
      - RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING failed=1
      + RayJob w1 suspend status=Suspended failed=1
  - do: 'delete: {kind: RayJob, name: w1}'
    then: |
      - RayJob w1 suspend status=Suspended failed=1
---
seed: 225
parts: [RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/more Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + RayCluster w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 1}}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/more Running on=b-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - RayCluster w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[more:1 w:1] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - RayCluster w0 suspend replicas=[more:1 w:1] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayCluster w0 suspend replicas=[more:1 w:0] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w1 status=Initializing
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
---
seed: 100206
parts: [RayJob, priorities, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50, preemptionPolicy: Never}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/priority-class-name: mid}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: mid, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: mid, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      + Job w0 parallelism=3 active=2 ready=2
      + Pod job/w0 Running on=b-0 ready
  - do: 'delete: {kind: RayCluster, name: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 active=2 ready=2
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 suspend parallelism=3
---
seed: 100093
parts: [RayJob, affinity]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {onSuccess: {policy: DeleteSelf}, onFailure: {policy: DeleteWorkers}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: w0}}, topologyKey: zone}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]}}}, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w0}'
    then: |
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING failed=1
      + Pod rayjob/w0/headgroup Running on=b-0
      + RayCluster rayjob/w0 replicas=[w:2] state=ready conditions=[!HeadPodReady:Error RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Failed entrypoint=FAILED reason=AppFailed failed=2
  - do: 'patch: {kind: Node, name: a-0, set: {metadata.labels.zone: east}}'
  - do: 'patch: {kind: Node, name: b-0, set: {metadata.labels.zone: east}}'
  - do: 'complete: {kind: RayJob, name: w0, outcome: stopped}'
  - do: 'fail: {selector: app=w0, count: 1, exitCode: 0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0
      - RayCluster rayjob/w0 replicas=[w:2] state=ready conditions=[!HeadPodReady:Error RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster rayjob/w0 replicas=[w:2] state=ready conditions=[!HeadPodReady:HeadPodNotFound RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 377
parts: [RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + RayCluster w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: HTTPMode, entrypoint: x, clusterSelector: {ray.io/cluster: w0}}}]'
    then: |
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w2/headgroup Running on=b-0 ready
      + Pod rayjob/w2/w Running on=b-0 ready
      + RayCluster rayjob/w2 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w2 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w2}'
    then: |
      - RayJob w2 status=Running entrypoint=RUNNING
      + RayJob w2 status=Running entrypoint=RUNNING failed=1
  - do: 'fail: {head: w0}'
    then: |
      - RayJob w1 status=Running entrypoint=RUNNING
      + RayJob w1 status=Failed entrypoint=RUNNING reason=AppFailed failed=1
  - do: 'complete: {kind: RayJob, name: w1, outcome: failed}'
---
seed: 779
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: RayJob, name: w1}'
    then: |
      - Pod rayjob/w1/headgroup Running on=b-0 ready
      - RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0, outcome: stopped}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=a-0
      + RayJob w0 status=Complete entrypoint=STOPPED
---
seed: 844
parts: [RayJob, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=1 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=b-0
      + Pod job/w0 Succeeded on=b-0
      + Pod job/w0 Succeeded on=b-0
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 succeeded=3 conditions=[Complete:CompletionsReached]
      - Pod job/w0 Succeeded on=b-0
      - Pod job/w0 Succeeded on=b-0
      - Pod job/w0 Succeeded on=b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      + Job w1 suspend parallelism=2
  - do: 'fail: {selector: app=w1, count: 1, exitCode: 1}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + RayCluster w2 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'complete: {kind: Job, name: w1}'
---
seed: 243
parts: [RayJob, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}, taints: [{key: team, value: x, effect: NoSchedule}]}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:NoSchedule]
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: SidecarMode, preRunningDeadlineSeconds: 15, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Failed entrypoint=RUNNING reason=AppFailed failed=1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=gpu-0 ready
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=gpu-0 ready
  - do: 'patch: {kind: RayJob, name: w0, set: {spec.suspend: true}}'
    then: |
      - RayJob w0 status=Failed entrypoint=RUNNING reason=AppFailed failed=1
      + RayJob w0 suspend status=Failed entrypoint=RUNNING reason=AppFailed failed=1
---
seed: 762
parts: [RayJob, priorities, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {ray.io/priority-class-name: high}, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: HTTPMode, entrypoint: x, deletionStrategy: {onSuccess: {policy: DeleteNone}, onFailure: {policy: DeleteCluster}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'fail: {head: w0}'
  - do: 'delete: {kind: RayJob, name: w0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=b-0 ready
      - Pod job/w1 Running on=b-0 ready
      + Job w1 parallelism=2 failed=2 conditions=[Failed:BackoffLimitExceeded]
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
---
seed: 232
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: HTTPMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {onSuccess: {policy: DeleteWorkers}, onFailure: {policy: DeleteWorkers}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: SidecarMode, activeDeadlineSeconds: 15, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + RayJob w1 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'patch: {kind: RayJob, name: w1, set: {spec.suspend: true}}'
    then: |
      - RayJob w1 status=Complete entrypoint=SUCCEEDED succeeded=1
      + RayJob w1 suspend status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'delete: {kind: RayJob, name: w0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
---
seed: 689
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: SidecarMode, entrypoint: x, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=b-0
      + Pod rayjob/w1/w Running on=b-0 ready
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[!HeadPodReady:Error RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Failed entrypoint=FAILED reason=AppFailed failed=1
  - do: 'fail: {head: w1}'
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=a-0
      + RayJob w0 status=Failed entrypoint=FAILED reason=AppFailed failed=1
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Pod rayjob/w1/headgroup Running on=b-0
      - RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[!HeadPodReady:Error RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[!HeadPodReady:HeadPodNotFound RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 894
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: HTTPMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0, outcome: stopped}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Complete entrypoint=STOPPED
  - do: 'complete: {kind: RayJob, name: w0}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=gpu-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + Pod rayjob/w1/w Running on=b-0 ready
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w1, outcome: failed}'
    then: |
      - Pod rayjob/w1/headgroup Running on=gpu-0 ready
      - Pod rayjob/w1/w Running on=a-0 ready
      - Pod rayjob/w1/w Running on=b-0 ready
      - RayCluster rayjob/w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
      + RayJob w1 status=Failed entrypoint=FAILED reason=AppFailed failed=1
---
seed: 200255
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'patch: {kind: RayJob, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 suspend status=Suspended
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, deletionStrategy: {onSuccess: {policy: DeleteNone}, onFailure: {policy: DeleteCluster}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w1/headgroup Running on=gpu-0 ready
      + Pod rayjob/w1/submitter Running on=b-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + Pod rayjob/w1/w Running on=b-0 ready
      + RayCluster rayjob/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w1}'
    then: |
      - Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1 failed=1
      + Pod rayjob/w1/submitter Failed on=b-0
---
seed: 871
parts: [RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=gpu-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2}, spec: {submissionMode: InteractiveMode, clusterSelector: {ray.io/cluster: w1}}}]'
    then: |
      + RayJob w2 status=Waiting
  - do: 'patch: {kind: RayJob, name: w2, set: {spec.jobId: mine}}'
    then: |
      - RayJob w2 status=Waiting
      + RayJob w2 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w2}'
    then: |
      - RayJob w2 status=Running entrypoint=RUNNING
      + RayJob w2 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'delete: {kind: RayJob, name: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
---
seed: 15
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {onSuccess: {policy: DeleteCluster}, onFailure: {policy: DeleteSelf}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'fail: {head: w0}'
    then: |
      - RayJob w0 status=Running entrypoint=RUNNING
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING failed=1
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1 failed=1
  - do: 'delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=w0}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/submitter Running on=a-0 ready
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w1, outcome: failed}'
    then: |
      - RayJob w1 status=Running entrypoint=RUNNING
      + RayJob w1 status=Running entrypoint=RUNNING failed=1
---
seed: 172
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/submitter Running on=a-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'patch: {kind: RayJob, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w1/headgroup Running on=b-0 ready
      - Pod rayjob/w1/submitter Running on=a-0 ready
      - Pod rayjob/w1/w Running on=a-0 ready
      - RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
      + RayJob w1 suspend status=Suspended
  - do: 'complete: {kind: RayJob, name: w0, outcome: stopped}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=a-0
      + RayJob w0 status=Complete entrypoint=STOPPED
  - do: 'complete: {kind: RayJob, name: w0, outcome: stopped}'
---
seed: 36
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: HTTPMode, entrypoint: x, deletionStrategy: {deletionRules: [{policy: DeleteSelf, condition: {jobStatus: SUCCEEDED, ttlSeconds: 3}}, {policy: DeleteCluster, condition: {jobDeploymentStatus: Failed, ttlSeconds: 3}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/submitter Running on=b-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: RayJob, name: w1}'
    then: |
      - Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w1/headgroup Running on=b-0 ready
      - Pod rayjob/w1/submitter Running on=b-0 ready
      - Pod rayjob/w1/w Running on=a-0 ready
      - RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
---
seed: 278
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, preRunningDeadlineSeconds: 15, entrypoint: x, deletionStrategy: {deletionRules: [{policy: DeleteWorkers, condition: {jobStatus: SUCCEEDED}}, {policy: DeleteNone, condition: {jobStatus: FAILED}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: InteractiveMode, shutdownAfterJobFinishes: true, suspend: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + RayJob w1 suspend status=Suspended
  - do: 'patch: {kind: RayJob, name: w1, set: {spec.jobId: mine}}'
  - do: 'delete: {kind: RayJob, name: w1}'
    then: |
      - RayJob w1 suspend status=Suspended
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=a-0
      + RayJob w0 status=Failed entrypoint=FAILED reason=AppFailed failed=1
---
seed: 100074
parts: [RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, deletionStrategy: {onSuccess: {policy: DeleteNone}, onFailure: {policy: DeleteWorkers}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=b-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/submitter Running on=b-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=b-0
      + RayCluster rayjob/w0 replicas=[w:2] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Failed entrypoint=FAILED reason=AppFailed failed=1
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/submitter Running on=a-0 ready
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'patch: {kind: RayJob, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w1/headgroup Running on=b-0 ready
      - Pod rayjob/w1/submitter Running on=a-0 ready
      - RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w1 status=Running entrypoint=RUNNING
      + RayJob w1 suspend status=Suspended
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      - Pod rayjob/w0/submitter Succeeded on=b-0
  - do: 'delete: {kind: RayCluster, selector: ray.io/originated-from-cr-name=w1}'
---
seed: 480
parts: [RayJob, taints]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}, taints: [{key: team, value: x, effect: PreferNoSchedule}]}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:PreferNoSchedule]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=a-0 ready
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'complete: {kind: RayJob, name: w0, outcome: stopped}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=a-0 ready
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - RayCluster rayjob/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod rayjob/w0/submitter Succeeded on=a-0
      + RayJob w0 status=Complete entrypoint=STOPPED
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: team, value: x, effect: PreferNoSchedule}]}}'
    then: |
      - Node a-0
      + Node a-0 taints=[team:PreferNoSchedule]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: HTTPMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + Pod rayjob/w1/w Running on=b-0 ready
      + RayCluster rayjob/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
---
seed: 471
parts: [RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: SidecarMode, entrypoint: x, backoffLimit: 1, deletionStrategy: {onSuccess: {policy: DeleteWorkers}, onFailure: {policy: DeleteWorkers}}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {gcsFaultToleranceOptions: {redisAddress: ''redis:6379''}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=gpu-0 ready
      + Pod raycluster/w1/w Running on=gpu-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 3}}'
    then: |
      - RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Pod raycluster/w1/w Pending Unschedulable
      + RayCluster w1 replicas=[w:3] state=ready desired=3 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayJob w0 status=Running entrypoint=RUNNING
      + Pod rayjob/w0/w Running on=a-0 ready
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'fail: {head: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/headgroup Running on=b-0 ready
