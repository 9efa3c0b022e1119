seed: 646
parts: [node scale-up, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: east, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 4}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Node auto0
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=a-0 ready
      + Job w1 suspend parallelism=1
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
---
seed: 736
parts: [node scale-up, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: east, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 3}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      + Job w0 parallelism=3 active=3 ready=3 failed=1
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3 failed=1
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=3 failed=4 conditions=[Failed:BackoffLimitExceeded]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Node auto0
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=auto0 ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=3 failed=4 conditions=[Failed:BackoffLimitExceeded]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      + Job w1 parallelism=3 active=3 ready=3 failed=1
---
seed: 574
parts: [node scale-up, Pod, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 1, labels: {zone: east, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 3}, {name: auto1, count: 1, labels: {zone: east, alike: auto1}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 3}]}'
steps:
  - then: |
      + Node a-0
      + Node auto0
      + Node auto1
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}]'
    then: |
      + Pod w0 Running on=auto0 ready
  - do: 'fail: {selector: app=w0, count: 1, exitCode: 0}'
  - do: 'delete: {kind: Pod, name: w0}'
    then: |
      - Pod w0 Running on=auto0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=auto0 ready
      + Pod job/w1 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 3}}'
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=3 active=3 ready=3
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=auto0 ready
      - Pod job/w1 Running on=auto0 ready
---
seed: 200019
parts: [node scale-up, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 2}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 2, selector: {matchLabels: {app: w1}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=2 ready=2
      + Node auto0
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto0 ready
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 0}}'
    then: |
      - Deployment w0 replicas=3 ready=3
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=a-0 ready
      + Deployment w0
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 750m}}'
---
seed: 100237
parts: [node scale-up, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 4}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 0}}'
    then: |
      - Deployment w0 replicas=2 ready=2
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=a-0 ready
      + Deployment w0
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, suspend: true, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 suspend parallelism=1
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0
  - do: 'complete: {kind: Job, name: w1}'
  - do: 'complete: {kind: Job, name: w1}'
---
seed: 200254
parts: [node scale-up, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 1, labels: {zone: west, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 1}, {name: auto1, count: 0, labels: {zone: east, alike: auto1}, resources: {cpu: 2, memory: 7Gi}, autoscale: true, min: 0, max: 4}]}'
steps:
  - then: |
      + Node a-0
      + Node auto0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=auto0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Pod deployment/w1 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 1}}'
  - do: 'delete: {kind: Deployment, name: w1}'
    then: |
      - Deployment w1 replicas=1 ready=1
      - Pod deployment/w1 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 2}}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      + Job w0 parallelism=2 active=1 ready=1
---
seed: 200012
parts: [node scale-up, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: east, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 3}, {name: auto1, count: 0, labels: {zone: east, alike: auto1}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 3}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Node auto0
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto0 ready
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 1}}'
    then: |
      - Deployment w0 replicas=2 ready=2
      - Pod deployment/w0 Running on=auto0 ready
      + Deployment w0 replicas=1 ready=1
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=1 ready=1
      - Pod deployment/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 2}}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      + Job w1 parallelism=2 active=1 ready=1
---
seed: 100120
parts: [node scale-up, Pod, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: east, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 1}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 2, memory: 7Gi}, autoscale: true, min: 0, max: 3}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w0, labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}]'
    then: |
      + Pod w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=a-0 ready
      + Job w1 suspend parallelism=2
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: false}}'
    then: |
      - Job w1 suspend parallelism=2
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
  - do: 'delete: {kind: Pod, name: w0}'
    then: |
      - Pod w0 Running on=a-0 ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      + Job w1 parallelism=2 active=2 ready=2 failed=1
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2 failed=1
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=a-0 ready
      + Job w1 parallelism=2 failed=3 conditions=[Failed:BackoffLimitExceeded]
---
seed: 100236
parts: [node scale-up, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 2}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Node auto0
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=auto0 ready
      + Job w0 suspend parallelism=3
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=auto0 ready
      + Pod job/w1 Running on=auto0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 1, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w2 replicas=1 ready=1
      + Pod deployment/w2 Running on=a-0 ready
---
seed: 798
parts: [node scale-up, taints, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 4, taints: [{key: team, value: x, effect: PreferNoSchedule}]}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Node auto0 taints=[team:PreferNoSchedule]
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto0 ready
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: team, value: x, effect: PreferNoSchedule}]}}'
    then: |
      - Node a-0
      + Node a-0 taints=[team:PreferNoSchedule]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, value: x, effect: NoSchedule}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Node auto0 taints=[team:PreferNoSchedule]
      + Node auto0 taints=[team:PreferNoSchedule]
      + Pod deployment/w1 Running on=auto0 ready
      + Pod deployment/w1 Running on=auto0 ready
      + Pod deployment/w1 Running on=auto0 ready
      + Pod deployment/w1 Running on=auto0 ready
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: []}}'
    then: |
      - Node a-0 taints=[team:PreferNoSchedule]
      + Node a-0
  - do: 'patch: {kind: Node, name: a-0, set: {spec.unschedulable: true}}'
    then: |
      - Node a-0
      + Node a-0 cordoned
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: []}}'
---
seed: 75
parts: [node scale-up, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 1}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 1}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      + Job w0 suspend parallelism=2
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Node auto0
      + Node auto1
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto0 ready
      + Pod deployment/w1 Running on=auto1 ready
      + Pod deployment/w1 Running on=auto1 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 20}}'
    then: |
      - Deployment w1 replicas=4 ready=4
      - Pod deployment/w1 Running on=auto1 ready
      + Deployment w1 replicas=5 ready=3
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=2
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=auto0 ready
      + Pod job/w0 Running on=auto1 ready
---
seed: 100244
parts: [node scale-up, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 1}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 4}, {name: auto2, count: 0, labels: {zone: east, alike: auto2}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 4}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      + Job w0 parallelism=1 active=1 ready=1 failed=1
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1 failed=1
      - Pod job/w0 Running on=a-0 ready
      + Job w0 suspend parallelism=1 failed=1
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 2, selector: {matchLabels: {app: w1}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=2 ready=2
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=a-0 ready
---
seed: 14
parts: [node scale-up, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 1}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Node auto0
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Running on=auto0 ready
      + Pod raycluster/w1/w Running on=auto0 ready
      + RayCluster w1 replicas=[w:3] desired=3 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Running on=auto0 ready
      - Pod raycluster/w1/w Running on=auto0 ready
      - RayCluster w1 replicas=[w:3] desired=3 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'delete: {kind: RayCluster, name: w1}'
    then: |
      - RayCluster w1 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'complete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod job/w0 Succeeded on=a-0
---
seed: 705
parts: [node scale-up, taints, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 1, taints: [{key: team, value: x, effect: NoSchedule}]}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: team, value: x, effect: NoSchedule}]}}'
    then: |
      - Node a-0
      + Node a-0 taints=[team:NoSchedule]
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 0}}'
    then: |
      - Deployment w1 replicas=3
      - Pod deployment/w1 Pending Unschedulable
      - Pod deployment/w1 Pending Unschedulable
      - Pod deployment/w1 Pending Unschedulable
      + Deployment w1
---
seed: 100148
parts: [node scale-up, Deployment, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 2}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Node auto0
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto0 ready
      + Pod deployment/w0 Running on=auto0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, minReplicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Node auto0
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=auto0 ready
      + Pod raycluster/w1/w Running on=auto0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 4}}'
    then: |
      - RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Pending Unschedulable
      + RayCluster w1 replicas=[w:4] state=ready desired=8 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 3}}'
    then: |
      - Pod raycluster/w1/w Pending Unschedulable
      - Pod raycluster/w1/w Pending Unschedulable
      - RayCluster w1 replicas=[w:4] state=ready desired=8 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 replicas=[w:3] state=ready desired=6 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 605
parts: [node scale-up, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 1, labels: {zone: east, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 3}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 3, taints: [{key: team, value: x, effect: PreferNoSchedule}]}, {name: auto2, count: 0, labels: {zone: west, alike: auto2}, resources: {cpu: 2, memory: 7Gi}, autoscale: true, min: 0, max: 2}]}'
steps:
  - then: |
      + Node a-0
      + Node auto0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, activeDeadlineSeconds: 12, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
  - do: 'patch: {kind: Node, name: auto0-0, set: {spec.taints: [{key: team, value: x, effect: NoSchedule}]}}'
    then: |
      - Node auto0
      + Node auto0 taints=[team:NoSchedule]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      + refused
  - do: 'fail: {selector: app=w0, count: 1, reason: OOMKilled}'
    then: |
      - refused
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      + refused
---
seed: 100024
parts: [node scale-up, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 3}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Node auto0
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 2}}'
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=auto0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Node auto0
      + Pod job/w2 Running on=auto0 ready
      + Pod job/w2 Running on=auto0 ready
      + Pod job/w2 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w2, set: {spec.suspend: true}}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w2 Running on=auto0 ready
      - Pod job/w2 Running on=auto0 ready
      - Pod job/w2 Running on=auto0 ready
      + Job w2 suspend parallelism=3
---
seed: 100128
parts: [node scale-up, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 1, labels: {zone: east, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 4}, {name: auto1, count: 0, labels: {zone: east, alike: auto1}, resources: {cpu: 2, memory: 7Gi}, autoscale: true, min: 0, max: 4}, {name: auto2, count: 0, labels: {zone: east, alike: auto2}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 3}]}'
steps:
  - then: |
      + Node a-0
      + Node auto0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=1 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=auto0
      + Pod job/w0 Succeeded on=auto0
      + Pod job/w0 Succeeded on=auto0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3 ready=3
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto0 ready
      + Pod deployment/w1 Running on=auto0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=1 succeeded=3 conditions=[Complete:CompletionsReached]
      + Job w0 suspend parallelism=1 succeeded=3 conditions=[Complete:CompletionsReached]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod job/w0 Succeeded on=auto0
---
seed: 100114
parts: [node scale-up, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 4}, {name: auto1, count: 1, labels: {zone: east, alike: auto1}, resources: {cpu: 2, memory: 7Gi}, autoscale: true, min: 0, max: 4}, {name: auto2, count: 0, labels: {zone: west, alike: auto2}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 1}]}'
steps:
  - then: |
      + Node a-0
      + Node auto1
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Node auto1
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto1 ready
      + Pod deployment/w0 Running on=auto1 ready
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 3}}'
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Pod deployment/w1 Running on=a-0 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 4}}'
    then: |
      - Deployment w1 replicas=1 ready=1
      + Deployment w1 replicas=4 ready=4
      + Node auto1
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto1 ready
      + Pod deployment/w1 Running on=auto1 ready
  - do: 'fail: {selector: app=w1, count: 1, exitCode: 1}'
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.template.spec.containers.c.resources.limits.cpu: 20}}'
    then: |
      - Deployment w0 replicas=3 ready=3
      + Deployment w0 replicas=4 ready=3
      + Pod deployment/w0 Pending Unschedulable
---
seed: 930
parts: [node scale-up, RayCluster, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 2}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + Pod raycluster/w0/headgroup Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Pod raycluster/w0/headgroup Running on=a-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3 ready=3
      + Node auto0
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto0 ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto0 ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'delete: {kind: Deployment, name: w1}'
    then: |
      - Deployment w1 replicas=3 ready=3
      - Pod deployment/w1 Running on=a-0 ready
      - Pod deployment/w1 Running on=auto0 ready
      - Pod deployment/w1 Running on=auto0 ready
---
seed: 100239
parts: [node scale-up, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 4}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 1}]}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3 ready=3
      + Node auto1
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=auto1 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Node auto0
      + Pod job/w2 Running on=auto0 ready
      + Pod job/w2 Running on=auto0 ready
      + Pod job/w2 Running on=auto1 ready
  - do: 'patch: {kind: Job, name: w2, set: {spec.suspend: true}}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w2 Running on=auto0 ready
      - Pod job/w2 Running on=auto0 ready
      - Pod job/w2 Running on=auto1 ready
      + Job w2 suspend parallelism=3
  - do: 'patch: {kind: Job, name: w2, set: {spec.parallelism: 3}}'
---
seed: 200077
parts: [node scale-up, priorities, taints, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}, taints: [{key: team, value: x, effect: NoSchedule}]}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 2}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0 taints=[team:NoSchedule]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Node auto0
      + Pod job/w0 Running on=auto0 ready
  - do: 'patch: {kind: Node, name: a-0, set: {spec.unschedulable: false}}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, priorityClassName: high, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=auto0 ready
      + Pod job/w1 Running on=auto0 ready
  - do: 'patch: {kind: Node, name: a-0, set: {spec.unschedulable: true}}'
    then: |
      - Node a-0 taints=[team:NoSchedule]
      + Node a-0 cordoned taints=[team:NoSchedule]
  - do: 'complete: {kind: Job, name: w0, outcome: failed}'
  - do: 'complete: {kind: Job, name: w1}'
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=auto0 ready
      - Pod job/w1 Running on=auto0 ready
      + Job w1 suspend parallelism=2
---
seed: 253
parts: [node scale-up, priorities, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: least-waste, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: west, alike: auto0}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 1}]}'
objects:
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {ray.io/priority-class-name: mid}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: mid, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: mid, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      + Job w0 parallelism=3 active=3 ready=3 failed=2
      + Node auto0
      + Pod job/w0 Running on=auto0 ready
      + Pod job/w0 Running on=auto0 ready
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - Pod raycluster/w1/w Running on=a-0 ready
      - RayCluster w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'fail: {head: w1}'
    then: |
      - Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/headgroup Running on=auto0 ready
---
seed: 200236
parts: [node scale-up, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 3, memory: 13Gi}}, {name: auto0, count: 1, labels: {zone: east, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 2}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, autoscale: true, min: 0, max: 3}, {name: auto2, count: 0, labels: {zone: west, alike: auto2}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 1}]}'
steps:
  - then: |
      + Node a-0
      + Node auto0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4 ready=4
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=auto0 ready
      + Pod deployment/w0 Running on=auto0 ready
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.template.spec.containers.c.resources.limits.cpu: 1500m}}'
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=4 ready=4
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=a-0 ready
      - Pod deployment/w0 Running on=auto0 ready
      - Pod deployment/w0 Running on=auto0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, suspend: true, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 suspend parallelism=1
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: false}}'
    then: |
      - Job w1 suspend parallelism=1
      + Job w1 parallelism=1 active=1 ready=1
      + Node auto1
      + Pod job/w1 Running on=auto1 ready
---
seed: 46
parts: [node scale-up, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, clusterAutoscaler: {expander: random, scaleDownEnabled: false}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: auto0, count: 0, labels: {zone: east, alike: auto0}, resources: {cpu: 5, memory: 11Gi}, autoscale: true, min: 0, max: 4}, {name: auto1, count: 0, labels: {zone: west, alike: auto1}, resources: {cpu: 2, memory: 7Gi}, autoscale: true, min: 0, max: 3}, {name: auto2, count: 1, labels: {zone: west, alike: auto2}, resources: {cpu: 3, memory: 23Gi}, autoscale: true, min: 0, max: 2}]}'
steps:
  - then: |
      + Node a-0
      + Node auto2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=auto2
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=auto2 ready
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=auto2 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=a-0 ready
  - do: 'complete: {kind: Job, name: w2}'
