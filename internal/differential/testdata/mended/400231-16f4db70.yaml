seed: 400231
parts: [node faults, Pod, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w0 Running on=b-0 ready
  - do: 'drain: {node: a-0, for: 12s}'
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w1, labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}]'
    then: |
      + Pod w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w2}, spec: {selector: {matchLabels: {app: w2}}, minAvailable: 50%}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=a-0 ready
  - do: 'drain: {node: a-0, for: 12s}'
  - do: 'fail: {node: b-0, for: 60s}'
    then: |
      - Pod w0 Running on=b-0 ready
      - Pod w1 Running on=b-0 ready
