seed: 98
parts: [RayJob, node faults, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=2
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Running on=gpu-0 ready
      + Pod job/w0 Running on=gpu-0 ready
  - do: 'drain: {node: gpu-0}'
    then: |
      - Job w0 parallelism=3 active=3 ready=2
      - Node gpu-0
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Running on=gpu-0 ready
      - Pod job/w0 Running on=gpu-0 ready
      + Job w0 parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
      + Node gpu-0 cordoned
