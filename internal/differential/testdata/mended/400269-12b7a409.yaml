seed: 400269
parts: [node faults, RayJob, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: K8sJobMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}}]'
    then: |
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      + Pod rayjob/w0/headgroup Running on=b-0 ready
      + Pod rayjob/w0/submitter Running on=gpu-0 ready
      + Pod rayjob/w0/w Running on=a-0 ready
      + Pod rayjob/w0/w Running on=gpu-0 ready
      + RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'drain: {node: b-0, for: 12s}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1
      - Pod rayjob/w0/headgroup Running on=b-0 ready
      - Pod rayjob/w0/submitter Running on=gpu-0 ready
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      + Pod rayjob/w0/headgroup Running on=gpu-0 ready
      + Pod rayjob/w0/submitter Failed on=gpu-0
      + Pod rayjob/w0/submitter Running on=a-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w2}, spec: {selector: {matchLabels: {app: w2}}, maxUnavailable: 1}}, {apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: K8sJobMode, preRunningDeadlineSeconds: 20, entrypoint: x, backoffLimit: 1, deletionStrategy: {deletionRules: [{policy: DeleteCluster, condition: {jobStatus: SUCCEEDED}}, {policy: DeleteSelf, condition: {jobDeploymentStatus: Failed}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}]}}}]'
  - do: 'drain: {node: gpu-0}'
    then: |
      - Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=1
      - Node gpu-0
      - Pod rayjob/w0/headgroup Running on=gpu-0 ready
      - Pod rayjob/w0/submitter Failed on=gpu-0
      - Pod rayjob/w0/w Running on=a-0 ready
      - Pod rayjob/w0/w Running on=gpu-0 ready
      - RayCluster rayjob/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Job rayjob/w0/submitter parallelism=1 active=1 ready=1 failed=2
      + Node gpu-0 cordoned
      + Pod rayjob/w0/submitter Failed on=a-0
      + RayJob w0 status=Failed entrypoint=RUNNING reason=JobStatusCheckTimeoutExceeded failed=1
