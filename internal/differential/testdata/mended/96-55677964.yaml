seed: 96
parts: [Volcano, RayJob, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 1}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}, annotations: {scheduling.volcano.sh/queue-name: red}}, spec: {restartPolicy: Never, schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + PodGroup job/w1 minMember=1 minResources=[cpu:1] phase=Running
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w2}, annotations: {scheduling.volcano.sh/queue-name: default}}, spec: {schedulerName: volcano, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + PodGroup deployment/w2 minMember=1 minResources=[cpu:1] phase=Running
