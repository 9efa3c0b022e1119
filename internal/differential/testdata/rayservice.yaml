seed: 319
parts: [RayService, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, suspend: true, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 suspend parallelism=3
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=3
      + Job w0 parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=b-0
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
      + Job w0 suspend parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 4}}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      + Job w1 parallelism=4 active=3 ready=3
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
      + Job w0 parallelism=3 succeeded=2 conditions=[Complete:CompletionsReached]
---
seed: 952
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.serveConfigV2: "applications: [{name: two, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]"}}'
    then: |
      - RayService w0 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
      + RayService w0 active=[cluster two:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster two:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
      + RayService w0 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.suspend: false}}'
    then: |
      - RayService w0 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster two:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete !Suspended:RayServiceResumed]
---
seed: 2
parts: [RayService, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/headgroup Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=b-0 ready
---
seed: 200050
parts: [RayService, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=b-0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 1}}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=gpu-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=b-0 ready
      + Job w0 parallelism=1 active=1 ready=1 failed=1
      + Pod job/w0 Running on=a-0 ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w1/headgroup Running on=gpu-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1 failed=1
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=1 active=1 ready=1 failed=2
      + Pod job/w0 Running on=b-0 ready
---
seed: 192
parts: [RayService, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=gpu-0 ready
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=gpu-0 ready
      - RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=gpu-0 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 20}}'
    then: |
      - Deployment w1 replicas=4 ready=4
      - Pod deployment/w1 Running on=b-0 ready
      + Deployment w1 replicas=5 ready=3
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
---
seed: 295
parts: [RayService, RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=gpu-0 ready
      + Pod rayjob/w0/submitter Running on=gpu-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=b-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
  - do: 'complete: {kind: RayJob, name: w0, outcome: failed}'
    then: |
      - Pod rayjob/w0/submitter Running on=gpu-0 ready
      - Pod rayjob/w0/w Running on=a-0 ready
      - RayJob w0 status=Running entrypoint=RUNNING
      + Pod rayjob/w0/submitter Running on=a-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayJob w0 status=Running entrypoint=RUNNING failed=1
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      + Pod rayjob/w0/submitter Failed on=a-0
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=b-0 ready
      + Job w1 parallelism=2 active=2 ready=2 failed=1
      + Pod job/w1 Running on=a-0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=2
      + Pod rayjob/w0/submitter Failed on=a-0
  - do: 'patch: {kind: RayJob, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=2
      - Pod rayjob/w0/headgroup Running on=gpu-0 ready
      - Pod rayjob/w0/submitter Failed on=a-0
      - Pod rayjob/w0/submitter Failed on=a-0
      - Pod rayjob/w0/submitter Running on=a-0 ready
      - Pod rayjob/w0/w Running on=b-0 ready
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING failed=1
      + RayJob w0 suspend status=Suspended failed=1
---
seed: 86
parts: [RayService, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=2 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Running on=a-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 1, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w2 replicas=1 ready=1
      + Pod deployment/w2 Running on=b-0 ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=2 succeeded=1 conditions=[Complete:CompletionsReached]
      - Pod job/w0 Succeeded on=b-0
---
seed: 100194
parts: [RayService, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=a-0 ready
      + RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - Pod raycluster/w0/w Running on=gpu-0 ready
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w1/headgroup Running on=a-0 ready
      - RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
---
seed: 606
parts: [RayService, taints]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}, taints: [{key: team, value: x, effect: NoExecute}]}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0 taints=[team:NoExecute]
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, value: other}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/more Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + Pod rayservice/w0/w Running on=gpu-0 ready
      + RayCluster rayservice/w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=4 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - Pod rayservice/w0/more Running on=b-0 ready
      - Pod rayservice/w0/w Running on=b-0 ready
      - Pod rayservice/w0/w Running on=gpu-0 ready
      - RayCluster rayservice/w0 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=4 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + RayService w0 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: team, value: x, effect: NoSchedule}]}}'
    then: |
      - Node a-0 taints=[team:NoExecute]
      + Node a-0 taints=[team:NoSchedule]
  - do: 'patch: {kind: Node, name: b-0, set: {spec.unschedulable: true}}'
    then: |
      - Node b-0
      + Node b-0 cordoned
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v2}]}}'
---
seed: 200239
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - Pod rayservice/w0/w Running on=b-0 ready
      - RayCluster rayservice/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/headgroup Running on=a-0 ready
---
seed: 235
parts: [RayService, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/more Running on=b-0 ready
      + Pod rayjob/w1/submitter Running on=a-0 ready
      + Pod rayjob/w1/w Running on=a-0 ready
      + Pod rayjob/w1/w Running on=b-0 ready
      + RayCluster rayjob/w1 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job rayjob/w1/submitter parallelism=1 active=1 ready=1
      + Job rayjob/w1/submitter parallelism=1 active=1 ready=1 failed=1
      + Pod rayjob/w1/submitter Failed on=a-0
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v2}]}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/headgroup Running on=a-0 ready
---
seed: 398
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 100}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=a-0 ready
      + RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w1}'
    then: |
      - Pod rayservice/w1/headgroup Running on=a-0 ready
      - RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
---
seed: 236
parts: [RayService, priorities, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/more Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: RayCluster, name: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=b-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=b-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.resources.limits.nowhere/x: 1}}'
    then: |
      - RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Pod rayservice/w0/headgroup Pending Unschedulable
      + Pod rayservice/w0/more Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[more:1 w:1] desired=2 ready=2 conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayService w0 active=[cluster] pending=[cluster] endpoints=3 conditions=[Ready:NonZeroServeEndpoints UpgradeInProgress:BothActivePendingClustersExist]
---
seed: 461
parts: [RayService, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, suspend: true, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 1}}]'
    then: |
      + Job w0 suspend parallelism=1
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Pod deployment/w1 Running on=b-0 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 750m}}'
    then: |
      - Pod deployment/w1 Running on=b-0 ready
      + Pod deployment/w1 Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w2}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 100}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w2/headgroup Running on=b-0 ready
      + Pod rayservice/w2/w Running on=a-0 ready
      + Pod rayservice/w2/w Running on=b-0 ready
      + RayCluster rayservice/w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w2 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w2, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w2/headgroup Running on=b-0 ready
      - Pod rayservice/w2/w Running on=a-0 ready
      - Pod rayservice/w2/w Running on=b-0 ready
      - RayCluster rayservice/w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w2 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + RayService w2 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
---
seed: 99
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/more Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v2}]}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - Pod rayservice/w0/w Running on=b-0 ready
      + Pod rayservice/w0/headgroup Running on=a-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Running on=a-0 ready
      + RayCluster rayservice/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=a-0 ready
      - Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
---
seed: 100022
parts: [RayService, coscheduling, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, coscheduling: {permitWaitingTime: 5s}, kuberay: {batchScheduler: scheduler-plugins}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: w0}, spec: {minMember: 3}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0, scheduling.x-k8s.io/pod-group: w0}}, spec: {restartPolicy: Never, schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
      + PodGroup w0 minMember=3
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1, labels: {ray.io/gang-scheduling-enabled: ''true''}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, {replicas: 1, maxReplicas: 2, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/more Running on=b-0 ready
      + PodGroup rayservice/w1 minMember=2 minResources=[cpu:3 memory:2.147483648e+09]
      + RayCluster rayservice/w1 replicas=[more:1 w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 active=2
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Pending Unschedulable
      + Job w0 suspend parallelism=2
  - do: 'delete: {kind: RayService, name: w1}'
    then: |
      - Pod rayservice/w1/headgroup Running on=b-0 ready
      - Pod rayservice/w1/more Running on=b-0 ready
      - PodGroup rayservice/w1 minMember=2 minResources=[cpu:3 memory:2.147483648e+09]
      - RayCluster rayservice/w1 replicas=[more:1 w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 suspend parallelism=2
---
seed: 200034
parts: [RayService, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Running on=a-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v2}]}}'
    then: |
      - Pod rayservice/w1/w Running on=b-0 ready
      + Pod rayservice/w1/w Running on=a-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=b-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
---
seed: 664
parts: [RayService, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {suspend: true, enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 4, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + RayCluster w0 suspend replicas=[w:3] state=suspended desired=6 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 3}}'
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - RayCluster w0 suspend replicas=[w:3] state=suspended desired=6 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Running on=a-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w1/headgroup Running on=b-0 ready
      - Pod rayservice/w1/w Running on=a-0 ready
      - Pod rayservice/w1/w Running on=b-0 ready
      - RayCluster rayservice/w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=gpu-0 ready
---
seed: 189
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 50}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.resources.limits.nowhere/x: 1}}'
    then: |
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Pod rayservice/w0/headgroup Pending Unschedulable
      + RayCluster rayservice/w0 replicas=[w:0] conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] pending=[cluster capacity:0 traffic:0] endpoints=1 conditions=[Ready:NonZeroServeEndpoints UpgradeInProgress:BothActivePendingClustersExist]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.resources.limits.nowhere/x: null}}'
    then: |
      - Pod rayservice/w0/headgroup Pending Unschedulable
      - RayCluster rayservice/w0 replicas=[w:0] conditions=[!HeadPodReady:Unknown !RayClusterProvisioned:RayClusterPodsProvisioning]
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] pending=[cluster capacity:0 traffic:0] endpoints=1 conditions=[Ready:NonZeroServeEndpoints UpgradeInProgress:BothActivePendingClustersExist]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Running on=a-0 ready
      + RayCluster rayservice/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
---
seed: 510
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/more Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + RayCluster rayservice/w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.workerGroupSpecs.w.replicas: 0}}'
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v2}]}}'
    then: |
      - Pod rayservice/w0/more Running on=b-0 ready
      - Pod rayservice/w0/w Running on=a-0 ready
      - RayCluster rayservice/w0 replicas=[more:1 w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Pod rayservice/w0/more Running on=a-0 ready
      + RayCluster rayservice/w0 replicas=[more:1 w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/w Pending Unschedulable
      + Pod rayservice/w1/w Running on=a-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:2] desired=4 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayService w1 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'fail: {head: w1}'
    then: |
      - Pod rayservice/w1/headgroup Running on=b-0 ready
      - Pod rayservice/w1/w Pending Unschedulable
      - RayCluster rayservice/w1 replicas=[w:2] desired=4 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      - RayService w1 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Pod rayservice/w1/headgroup Running on=a-0 ready
      + Pod rayservice/w1/w Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] endpoints=4 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - Pod rayservice/w0/more Running on=a-0 ready
      - RayCluster rayservice/w0 replicas=[more:1 w:0] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w1}'
    then: |
      - Pod rayservice/w1/headgroup Running on=a-0 ready
      - Pod rayservice/w1/w Running on=a-0 ready
      - Pod rayservice/w1/w Running on=b-0 ready
      - Pod rayservice/w1/w Running on=b-0 ready
      - Pod rayservice/w1/w Running on=b-0 ready
      - RayCluster rayservice/w1 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] endpoints=4 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
---
seed: 391
parts: [RayService, taints]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}, taints: [{key: team, value: x, effect: PreferNoSchedule}]}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0 taints=[team:PreferNoSchedule]
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: Node, name: b-0, set: {spec.taints: [{key: team, value: x, effect: NoExecute}]}}'
    then: |
      - Node b-0
      + Node b-0 taints=[team:NoExecute]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, suspend: true, excludeHeadPodFromServeSvc: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.resources.limits.nowhere/x: 1}}'
  - do: 'patch: {kind: RayService, name: w1, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
---
seed: 322
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 50}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=5 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, suspend: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - Pod rayservice/w0/w Running on=a-0 ready
      - Pod rayservice/w0/w Running on=a-0 ready
      - Pod rayservice/w0/w Running on=b-0 ready
      - Pod rayservice/w0/w Running on=b-0 ready
      - RayCluster rayservice/w0 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=5 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - RayCluster rayservice/w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
---
seed: 100175
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=gpu-0 ready
      + RayCluster rayservice/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING] endpoints=3 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - Pod rayservice/w0/w Running on=gpu-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
  - do: 'patch: {kind: RayService, name: w0, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v2}]}}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/headgroup Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 100}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=1 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
---
seed: 300
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 50}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + RayCluster rayservice/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'delete: {kind: RayService, name: w0}'
    then: |
      - Pod rayservice/w0/headgroup Running on=b-0 ready
      - Pod rayservice/w0/w Running on=a-0 ready
      - RayCluster rayservice/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
  - do: 'fail: {head: w1}'
  - do: 'patch: {kind: RayService, name: w1, set: {spec.rayClusterConfig.headGroupSpec.template.spec.containers.c.env: [{name: V, value: v1}]}}'
    then: |
      - Pod rayservice/w1/headgroup Running on=b-0 ready
      + Pod rayservice/w1/headgroup Running on=a-0 ready
  - do: 'patch: {kind: RayService, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w1/headgroup Running on=a-0 ready
      - RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
      + RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.suspend: false}}'
    then: |
      - RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete !Suspended:RayServiceResumed]
---
seed: 742
parts: [RayService, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w1}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w1/headgroup Running on=b-0 ready
      + RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w1 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: RayService, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod rayservice/w1/headgroup Running on=b-0 ready
      - RayCluster rayservice/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w1 active=[cluster one:RUNNING] conditions=[!Ready:Initializing !UpgradeInProgress:NoPendingCluster]
      + RayService w1 conditions=[!Ready:SuspendComplete !UpgradeInProgress:SuspendComplete !RollbackInProgress:SuspendComplete !Suspending:SuspendComplete Suspended:SuspendComplete]
  - do: 'fail: {selector: app=w1, count: 1, reason: OOMKilled}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w2}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, upgradeStrategy: {type: None}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, {replicas: 1, groupName: more, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      + Pod rayservice/w2/headgroup Running on=b-0 ready
      + Pod rayservice/w2/more Running on=a-0 ready
      + Pod rayservice/w2/w Running on=b-0 ready
      + Pod rayservice/w2/w Running on=b-0 ready
      + RayCluster rayservice/w2 replicas=[more:1 w:2] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w2 active=[cluster one:RUNNING] endpoints=4 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
