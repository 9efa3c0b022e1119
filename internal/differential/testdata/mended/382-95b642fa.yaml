seed: 382
parts: [Volcano, node faults, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1, capability: {cpu: 2}}}'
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
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w1}, spec: {selector: {matchLabels: {app: w1}}, minAvailable: 50%}}, {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {volcano.sh/queue-name: default}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: volcano, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {node: a-0}'
    then: |
      - Node a-0
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      - Pod raycluster/w1/w Running on=a-0 ready
      - PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Node a-0 down taints=[unreachable:NoExecute unreachable:NoSchedule]
      + Pod raycluster/w1/headgroup Running DeletionByTaintManager on=a-0 deleting
      + Pod raycluster/w1/w Running DeletionByTaintManager on=a-0 deleting
      + PodGroup raycluster/w1 minMember=2 minResources=[cpu:2 memory:2.147483648e+09] phase=Inqueue
      + RayCluster w1 replicas=[w:1] state=ready desired=1 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
