seed: 682
parts: [node faults, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=gpu-0 ready
  - do: 'fail: {node: gpu-0}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Node gpu-0
      - Pod job/w0 Running on=gpu-0 ready
      + Job w0 parallelism=3 active=3 ready=3 failed=1
      + Node gpu-0 down taints=[unreachable:NoExecute unreachable:NoSchedule]
      + Pod job/w0 Running DeletionByTaintManager on=gpu-0 deleting
      + Pod job/w0 Running on=b-0 ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3 failed=1
      - Pod job/w0 Running DeletionByTaintManager on=gpu-0 deleting
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - Pod job/w0 Running on=b-0 ready
      + Pod job/(gone) Running DeletionByTaintManager on=gpu-0 deleting
  - do: 'drain: {node: gpu-0}'
    then: |
      - Node gpu-0 down taints=[unreachable:NoExecute unreachable:NoSchedule]
      - Pod job/(gone) Running DeletionByTaintManager on=gpu-0 deleting
      + Node gpu-0 down cordoned taints=[unreachable:NoExecute unreachable:NoSchedule]
      + Pod job/(gone) Running EvictionByEvictionAPI on=gpu-0 deleting
