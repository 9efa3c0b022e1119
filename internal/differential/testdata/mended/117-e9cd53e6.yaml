seed: 117
parts: [node faults, taints, RayJob, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}, taints: [{key: team, value: x, effect: NoExecute}]}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:NoExecute]
      + Node gpu-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=2
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Running on=gpu-0 ready
      + Pod deployment/w1 Running on=gpu-0 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 20}}'
    then: |
      - Deployment w1 replicas=4 ready=2
      + Deployment w1 replicas=5 ready=2
      + Pod deployment/w1 Pending Unschedulable
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 3}}'
    then: |
      - Deployment w1 replicas=5 ready=2
      - Pod deployment/w1 Pending Unschedulable
      + Deployment w1 replicas=4 ready=2
