seed: 200051
parts: [priorities, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=2
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      - Job w1 parallelism=3 active=3 ready=2
      - Pod job/w1 Running on=b-0 ready
      + Job w1 parallelism=3 active=3 ready=1 failed=1
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w1 Pending Unschedulable
      + Pod job/w2 Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {ray.io/priority-class-name: high}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {priorityClassName: high, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Job w1 parallelism=3 active=3 ready=1 failed=1
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Job w0 parallelism=3 active=3 ready=1 failed=2
      + Job w1 parallelism=3 active=3 ready=1 failed=2
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
      + Pod raycluster/w3/headgroup Running on=b-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + Pod raycluster/w3/w Running on=a-0 ready
      + Pod raycluster/w3/w Running on=b-0 ready
      + RayCluster w3 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
