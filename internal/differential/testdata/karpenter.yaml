seed: 711032
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, spotPricePerHour: 0.103}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [west]}]}}, disruption: {consolidateAfter: 0s}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod deployment/w1 Running on=main/l ready
      + Pod deployment/w1 Running on=main/l ready
      + Pod deployment/w1 Running on=main/l ready
      + Pod deployment/w1 Running on=main/l ready
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=a-0 ready
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: one}}'
    then: |
      - Pod deployment/w1 Running on=main/l ready
      + Pod deployment/w1 Running on=a-0 ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
---
seed: 711021
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: tier, operator: In, values: [gold]}, {key: zone, operator: In, values: [east, west]}]}}, disruption: {consolidateAfter: 0s, consolidationPolicy: WhenEmpty, budgets: [{nodes: 100%}]}, weight: 10}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w0}, spec: {selector: {matchLabels: {app: w0}}, maxUnavailable: 0}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, nodeSelector: {topology.kubernetes.io/zone: east}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod job/w0 Running on=main/s ready
      + Pod job/w0 Running on=main/s ready
      + Pod job/w0 Running on=main/s ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      + Job w0 parallelism=3 active=3 ready=3 failed=1
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3 failed=1
      - Node main/s
      - NodeClaim nodepool/main instanceType=s capacityType=on-demand
      - Pod job/w0 Running on=main/s ready
      - Pod job/w0 Running on=main/s ready
      - Pod job/w0 Running on=main/s ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3 ready=3
      + Node main/s
      + Node main/s
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod deployment/w1 Running on=main/s ready
      + Pod deployment/w1 Running on=main/s ready
      + Pod deployment/w1 Running on=main/s ready
---
seed: 711112
parts: [Karpenter, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, spotPricePerHour: 0.103}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: tier, operator: In, values: [gold, silver]}, {key: zone, operator: In, values: [east, west]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: Never}, limits: {cpu: 4}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w0}, spec: {selector: {matchLabels: {app: w0}}, minAvailable: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=1 succeeded=2 conditions=[Complete:CompletionsReached]
      + Job w0 suspend parallelism=1 succeeded=2 conditions=[Complete:CompletionsReached]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}, annotations: {karpenter.sh/do-not-disrupt: 30s}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
  - do: 'fail: {selector: app=w1, count: 1, exitCode: 1}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      + Job w1 parallelism=1 active=1 ready=1 failed=1
      + Pod job/w1 Failed on=a-0
---
seed: 711090
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.123}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37, spotPricePerHour: 0.143}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: zone, operator: In, values: [east]}]}}, disruption: {consolidateAfter: 0s}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Node main/g
      + NodeClaim nodepool/main instanceType=g capacityType=spot
      + Pod job/w0 Running on=main/g ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Node main/g
      - NodeClaim nodepool/main instanceType=g capacityType=spot
      - Pod job/w0 Running on=main/g ready
      + Job w0 suspend parallelism=1
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 2, selector: {matchLabels: {app: w1}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w1}, annotations: {karpenter.sh/do-not-disrupt: ''true''}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=2 ready=2
      + Node main/g
      + NodeClaim nodepool/main instanceType=g capacityType=spot
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=main/g ready
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: one}}'
    then: |
      - NodeClaim nodepool/main instanceType=g capacityType=spot
      + NodeClaim nodepool/main instanceType=g capacityType=spot drifted
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=1
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=main/g ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=main/g ready
---
seed: 711042
parts: [Karpenter, affinity, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, reserved: {cpu: 100m}}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21, reserved: {cpu: 100m}}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [west]}]}}, disruption: {consolidateAfter: Never}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [east]}]}]}}}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
  - do: 'apply: {apiVersion: v1, kind: Node, metadata: {name: extra, labels: {zone: north, kubernetes.io/hostname: extra}}, status: {allocatable: {cpu: 3500m, memory: 17Gi, pods: 110}}}'
    then: |
      + Node extra
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=extra ready
      + Pod job/w1 Running on=extra ready
      + Pod job/w1 Running on=extra ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=2 active=2
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Pending Unschedulable
---
seed: 711093
parts: [Karpenter, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: zone, operator: In, values: [east]}]}}, disruption: {consolidateAfter: Never}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, nodeSelector: {tier: silver}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
      + Pod job/w0 Pending Unschedulable
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi, nvidia.com/gpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w1 parallelism=3 active=3
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Pending Unschedulable
      + Pod job/w1 Pending Unschedulable
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 4}}'
    then: |
      - Job w0 parallelism=3 active=3
      + Job w0 parallelism=4 active=3
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, nodeSelector: {tier: gold}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=1 active=1
      + Pod job/w2 Pending Unschedulable
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=4 active=3
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Pending Unschedulable
      - Pod job/w0 Pending Unschedulable
---
seed: 711010
parts: [Karpenter, affinity, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, reserved: {cpu: 100m}}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [m]}, {key: zone, operator: In, values: [east, west]}]}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: ''0'', reasons: [Underutilized]}]}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w0}}, spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [west]}]}]}}}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod deployment/w0 Running on=main/l ready
      + Pod deployment/w0 Running on=main/l ready
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 4}}'
    then: |
      - Deployment w0 replicas=2 ready=2
      + Deployment w0 replicas=4 ready=4
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod deployment/w0 Running on=main/l ready
      + Pod deployment/w0 Running on=main/l ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=4 ready=4
      - Node main/l
      - Node main/l
      - NodeClaim nodepool/main instanceType=l capacityType=on-demand
      - NodeClaim nodepool/main instanceType=l capacityType=on-demand
      - Pod deployment/w0 Running on=main/l ready
      - Pod deployment/w0 Running on=main/l ready
      - Pod deployment/w0 Running on=main/l ready
      - Pod deployment/w0 Running on=main/l ready
---
seed: 711044
parts: [Karpenter, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, spotPricePerHour: 0.123}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37, spotPricePerHour: 0.143}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [east]}]}}, disruption: {consolidateAfter: 0s, consolidationPolicy: Balanced, budgets: [{nodes: 100%}]}, limits: {cpu: 4}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=main/s ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, suspend: true, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=2
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
  - do: 'complete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Node main/s
      - NodeClaim nodepool/main instanceType=s capacityType=on-demand
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=main/s ready
      + Job w0 parallelism=3 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 4}}'
    then: |
      - Job w1 suspend parallelism=2
      + Job w1 suspend parallelism=4
  - do: 'patch: {kind: NodePool, name: main, set: {spec.disruption.budgets: [{nodes: 50%}]}}'
---
seed: 711011
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.103, reserved: {cpu: 100m}}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, spotPricePerHour: 0.123}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [l]}, {key: zone, operator: In, values: [east, west]}]}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: ''2''}]}, weight: 10}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 2, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=2 ready=2
      + Node main/g
      + NodeClaim nodepool/main instanceType=g capacityType=on-demand
      + Pod deployment/w2 Running on=main/g ready
      + Pod deployment/w2 Running on=main/g ready
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: one}}'
---
seed: 711020
parts: [Karpenter, priorities, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [l]}, {key: zone, operator: In, values: [east]}]}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: 100%}]}}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod job/w0 Running on=main/m ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1
      + Job w0 parallelism=1 active=1 ready=1 failed=1
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 3, selector: {matchLabels: {app: w1}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w1}, annotations: {karpenter.sh/do-not-disrupt: ''true''}}, spec: {nodeSelector: {tier: gold}, priorityClassName: high, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=3
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
      + Pod deployment/w1 Pending Unschedulable
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 4}}'
    then: |
      - Job w0 parallelism=1 active=1 ready=1 failed=1
      + Job w0 parallelism=4 active=1 ready=1 failed=1
---
seed: 711041
parts: [Karpenter, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [l]}, {key: zone, operator: In, values: [west]}]}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: ''2''}]}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=main/s ready
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w1}, spec: {selector: {matchLabels: {app: w1}}, minAvailable: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - Node main/s
      - NodeClaim nodepool/main instanceType=s capacityType=on-demand
      - Pod job/w0 Running on=main/s ready
      + Job w1 parallelism=2 active=2 ready=2
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod job/w0 Running on=main/m ready
      + Pod job/w1 Running on=main/m ready
      + Pod job/w1 Running on=main/m ready
  - do: 'fail: {selector: app=w0, count: 1, exitCode: 1}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      + Job w0 parallelism=2 active=2 ready=2 failed=1
      + Pod job/w0 Failed on=main/m
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 3}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2 failed=1
      + Job w0 parallelism=3 active=2 ready=2 failed=1
---
seed: 711014
parts: [Karpenter, priorities, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [m]}, {key: zone, operator: In, values: [east]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: ''2''}]}}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4 ready=4
      + Node main/g
      + Node main/s
      + NodeClaim nodepool/main instanceType=g capacityType=on-demand
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod deployment/w0 Running on=main/g ready
      + Pod deployment/w0 Running on=main/g ready
      + Pod deployment/w0 Running on=main/g ready
      + Pod deployment/w0 Running on=main/s ready
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: two}}'
  - do: 'delete: {kind: NodeClaim, selector: karpenter.sh/nodepool=main, count: 1}'
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {priorityClassName: high, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      - Pod deployment/w0 Running on=main/g ready
      + Deployment w1 replicas=1 ready=1
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod deployment/w0 Running on=main/s ready
      + Pod deployment/w1 Running on=main/g ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 20}}'
    then: |
      - Deployment w1 replicas=1 ready=1
      + Deployment w1 replicas=2 ready=1
      + Pod deployment/w1 Pending Unschedulable
  - do: 'delete: {kind: Deployment, name: w1}'
    then: |
      - Deployment w1 replicas=2 ready=1
      - Node main/s
      - NodeClaim nodepool/main instanceType=s capacityType=on-demand
      - Pod deployment/w0 Running on=main/s ready
      - Pod deployment/w1 Pending Unschedulable
      - Pod deployment/w1 Running on=main/g ready
      + Pod deployment/w0 Running on=main/g ready
---
seed: 711061
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.123}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37, spotPricePerHour: 0.143}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [east, west]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: Never, budgets: [{nodes: 100%}]}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}, annotations: {karpenter.sh/do-not-disrupt: ''true''}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=main/s ready
      + Pod job/w0 Running on=main/s ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod job/w1 Running on=main/s ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 4, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {nodeSelector: {karpenter.sh/nodepool: main}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w2 replicas=4 ready=4
      + Node main/g
      + NodeClaim nodepool/main instanceType=g capacityType=on-demand
      + Pod deployment/w2 Running on=main/g ready
      + Pod deployment/w2 Running on=main/g ready
      + Pod deployment/w2 Running on=main/g ready
      + Pod deployment/w2 Running on=main/g ready
  - do: 'delete: {kind: Deployment, name: w2}'
    then: |
      - Deployment w2 replicas=4 ready=4
      - Pod deployment/w2 Running on=main/g ready
      - Pod deployment/w2 Running on=main/g ready
      - Pod deployment/w2 Running on=main/g ready
      - Pod deployment/w2 Running on=main/g ready
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=main/s ready
      - Pod job/w0 Running on=main/s ready
---
seed: 711086
parts: [Karpenter, RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21, spotPricePerHour: 0.143}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: zone, operator: In, values: [east, west]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: 100%}]}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0}, spec: {submissionMode: HTTPMode, entrypoint: x, deletionStrategy: {deletionRules: [{policy: DeleteWorkers, condition: {jobStatus: SUCCEEDED, ttlSeconds: 3}}, {policy: DeleteNone, condition: {jobStatus: FAILED, ttlSeconds: 3}}]}, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {nodeSelector: {karpenter.sh/nodepool: main}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod rayjob/w0/headgroup Running on=main/m ready
      + Pod rayjob/w0/w Running on=main/m ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Running entrypoint=RUNNING
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, suspend: true, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=3
  - do: 'complete: {kind: RayJob, name: w0}'
    then: |
      - Node main/m
      - NodeClaim nodepool/main instanceType=m capacityType=on-demand
      - Pod rayjob/w0/headgroup Running on=main/m ready
      - Pod rayjob/w0/w Running on=main/m ready
      - RayCluster rayjob/w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Running entrypoint=RUNNING
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=spot
      + Pod rayjob/w0/headgroup Running on=main/s ready
      + RayCluster rayjob/w0 replicas=[w:1] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
  - do: 'delete: {kind: RayJob, name: w0}'
    then: |
      - Node main/s
      - NodeClaim nodepool/main instanceType=s capacityType=spot
      - Pod rayjob/w0/headgroup Running on=main/s ready
      - RayCluster rayjob/w0 replicas=[w:1] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayJob w0 status=Complete entrypoint=SUCCEEDED succeeded=1
---
seed: 711009
parts: [Karpenter, priorities, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.103}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, spotPricePerHour: 0.123}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [l]}, {key: zone, operator: In, values: [east, west]}]}}, disruption: {consolidateAfter: Never}, weight: 20}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50, globalDefault: true}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 active=2 ready=2
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=main/m ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Pod deployment/w1 Running on=main/m ready
  - do: 'complete: {kind: Job, name: w0}'
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 4}}'
    then: |
      - Deployment w1 replicas=1 ready=1
      + Deployment w1 replicas=4 ready=4
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod deployment/w1 Running on=main/m ready
      + Pod deployment/w1 Running on=main/m ready
      + Pod deployment/w1 Running on=main/m ready
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: one}}'
    then: |
      - Job w0 parallelism=2 active=2 ready=2
      - Node main/m
      - NodeClaim nodepool/main instanceType=m capacityType=on-demand
      - Pod deployment/w1 Running on=main/m ready
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=main/m ready
      + Job w0 parallelism=2 failed=2 conditions=[Failed:BackoffLimitExceeded]
      + Pod deployment/w1 Running on=a-0 ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.template.spec.containers.c.resources.limits.cpu: 750m}}'
    then: |
      - Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=main/m ready
  - do: 'fail: {selector: app=w1, count: 1, reason: OOMKilled}'
---
seed: 711036
parts: [Karpenter, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [east, west]}], taints: [{key: team, effect: NoSchedule}]}}, disruption: {consolidateAfter: 0s, consolidationPolicy: Balanced, budgets: [{nodes: ''0'', reasons: [Underutilized]}]}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w0}, annotations: {karpenter.sh/do-not-disrupt: ''true''}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      + refused
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: one}}'
    then: |
      - refused
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      + refused
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1}, spec: {submissionMode: K8sJobMode, preRunningDeadlineSeconds: 20, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      - refused
      + Job rayjob/w1/submitter parallelism=1 active=1
      + Pod rayjob/w1/headgroup Running on=a-0 ready
      + Pod rayjob/w1/submitter Pending Unschedulable
      + RayCluster rayjob/w1 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running
---
seed: 711049
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: zone, operator: In, values: [west]}]}}, disruption: {consolidateAfter: 0s}, limits: {cpu: 4}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w0}, spec: {selector: {matchLabels: {app: w0}}, minAvailable: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod deployment/w1 Running on=main/s ready
  - do: 'patch: {kind: Deployment, name: w1, set: {spec.replicas: 4}}'
    then: |
      - Deployment w1 replicas=1 ready=1
      + Deployment w1 replicas=4 ready=4
      + Pod deployment/w1 Running on=main/s ready
      + Pod deployment/w1 Running on=main/s ready
      + Pod deployment/w1 Running on=main/s ready
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=2
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=on-demand
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Running on=main/s ready
      + Pod deployment/w2 Running on=main/s ready
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
  - do: 'patch: {kind: Deployment, name: w2, set: {spec.replicas: 1}}'
    then: |
      - Deployment w2 replicas=3 ready=2
      - Pod deployment/w2 Pending Unschedulable
      - Pod deployment/w2 Running on=main/s ready
      + Deployment w2 replicas=1 ready=1
---
seed: 711107
parts: [Karpenter, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, reserved: {cpu: 100m}}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [east]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: 100%}]}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod deployment/w0 Running on=main/l ready
      + Pod deployment/w0 Running on=main/l ready
  - do: 'fail: {selector: app=w0, count: 1, exitCode: 1}'
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 4, selector: {matchLabels: {app: w1}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=4 ready=4
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod deployment/w1 Running on=a-0 ready
      + Pod deployment/w1 Running on=main/l ready
      + Pod deployment/w1 Running on=main/m ready
      + Pod deployment/w1 Running on=main/m ready
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w2}, spec: {selector: {matchLabels: {app: w2}}, maxUnavailable: 0}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 1, suspend: true, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}, annotations: {karpenter.sh/do-not-disrupt: 30s}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w2 suspend parallelism=1
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - Job w2 suspend parallelism=1
---
seed: 711006
parts: [Karpenter, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.123}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: node.kubernetes.io/instance-type, operator: NotIn, values: [l]}, {key: zone, operator: In, values: [west]}]}}, disruption: {consolidateAfter: 0s, budgets: [{nodes: ''2''}]}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {nodeSelector: {tier: gold}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      + Node main/g
      + NodeClaim nodepool/main instanceType=g capacityType=spot
      + Pod raycluster/w0/headgroup Running on=main/g ready
      + Pod raycluster/w0/w Pending Unschedulable
      + Pod raycluster/w0/w Pending Unschedulable
      + Pod raycluster/w0/w Pending Unschedulable
      + RayCluster w0 replicas=[w:3] desired=3 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: NodePool, name: main, set: {spec.template.metadata.labels.release: one}}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 1}}'
    then: |
      - Pod raycluster/w0/w Pending Unschedulable
      - Pod raycluster/w0/w Pending Unschedulable
      - RayCluster w0 replicas=[w:3] desired=3 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayCluster w0 replicas=[w:1] desired=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
    then: |
      - RayCluster w0 replicas=[w:1] desired=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayCluster w0 replicas=[w:0] desired=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.suspend: true}}'
    then: |
      - Pod raycluster/w0/w Pending Unschedulable
      - RayCluster w0 replicas=[w:0] desired=1 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
      + RayCluster w0 replicas=[w:0] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 0}}'
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m}}'
---
seed: 711053
parts: [Karpenter, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21, spotPricePerHour: 0.143, reserved: {cpu: 100m}}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: zone, operator: In, values: [east, west]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: 0s}, limits: {memory: 30Gi}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 2, suspend: true, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w0 suspend parallelism=2
  - do: 'delete: {kind: Node, selector: karpenter.sh/nodepool=main, count: 1}'
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w1}, spec: {replicas: 1, selector: {matchLabels: {app: w1}}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w1 replicas=1 ready=1
      + Pod deployment/w1 Running on=a-0 ready
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: false}}'
    then: |
      - Job w0 suspend parallelism=2
      + Job w0 parallelism=2 active=2 ready=2
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod job/w0 Running on=main/m ready
      + Pod job/w0 Running on=main/m ready
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w2}, spec: {selector: {matchLabels: {app: w2}}, maxUnavailable: 1}}, {apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 2, selector: {matchLabels: {app: w2}}, template: {metadata: {labels: {app: w2}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=2
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Pending Unschedulable
  - do: 'patch: {kind: Deployment, name: w2, set: {spec.replicas: 0}}'
    then: |
      - Deployment w2 replicas=2
      - Pod deployment/w2 Pending Unschedulable
      - Pod deployment/w2 Pending Unschedulable
      + Deployment w2
---
seed: 711069
parts: [Karpenter, priorities, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: tier, operator: In, values: [gold, silver]}, {key: zone, operator: In, values: [east, west]}]}}, disruption: {consolidateAfter: 0s, consolidationPolicy: WhenEmpty, budgets: [{nodes: ''0'', reasons: [Underutilized]}]}}}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 100}'
  - '{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: mid}, value: 50}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0}, spec: {parallelism: 3, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      + Job w0 parallelism=3 active=3 ready=3
      + Node main/m
      + NodeClaim nodepool/main instanceType=m capacityType=on-demand
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=main/m ready
      + Pod job/w0 Running on=main/m ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      - Node main/m
      - NodeClaim nodepool/main instanceType=m capacityType=on-demand
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=main/m ready
      - Pod job/w0 Running on=main/m ready
      + Job w0 parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
  - do: 'patch: {kind: NodePool, name: main, set: {spec.disruption.budgets: [{nodes: ''0''}]}}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, suspend: true, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 suspend parallelism=1
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 suspend parallelism=1
  - do: 'patch: {kind: Job, name: w0, set: {spec.suspend: true}}'
    then: |
      - Job w0 parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
      + Job w0 suspend parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
  - do: 'patch: {kind: Job, name: w0, set: {spec.parallelism: 2}}'
    then: |
      - Job w0 suspend parallelism=3 failed=3 conditions=[Failed:BackoffLimitExceeded]
      + Job w0 suspend parallelism=2 failed=3 conditions=[Failed:BackoffLimitExceeded]
---
seed: 711075
parts: [Karpenter, Deployment, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.123}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: tier, operator: In, values: [gold, silver]}, {key: zone, operator: In, values: [west]}]}}, disruption: {consolidateAfter: 15s, budgets: [{nodes: ''0'', reasons: [Underutilized]}]}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w0}}, spec: {nodeSelector: {topology.kubernetes.io/zone: east}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4 ready=4
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod deployment/w0 Running on=main/l ready
      + Pod deployment/w0 Running on=main/l ready
      + Pod deployment/w0 Running on=main/l ready
      + Pod deployment/w0 Running on=main/l ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}, annotations: {karpenter.sh/do-not-disrupt: ''true''}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod raycluster/w1/headgroup Running on=main/l ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=main/l ready
      + RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.suspend: true}}'
    then: |
      - Pod raycluster/w1/w Running on=a-0 ready
      - Pod raycluster/w1/w Running on=main/l ready
      - RayCluster w1 replicas=[w:1] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 replicas=[w:1] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 5}}'
    then: |
      - Deployment w0 replicas=4 ready=4
      + Deployment w0 replicas=5 ready=5
      + Pod deployment/w0 Running on=main/l ready
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.suspend: true}}'
    then: |
      - Node main/l
      - NodeClaim nodepool/main instanceType=l capacityType=on-demand
      - Pod raycluster/w1/headgroup Running on=main/l ready
      - RayCluster w1 replicas=[w:1] state=ready conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayCluster w1 suspend replicas=[w:1] state=suspended conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.template.spec.containers.c.resources.limits.cpu: 1500m}}'
    then: |
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
  - do: 'fail: {selector: app=w0, count: 1, reason: OOMKilled}'
---
seed: 711051
parts: [Karpenter, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47}, {name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21, spotPricePerHour: 0.143}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand, spot]}, {key: zone, operator: In, values: [east]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: 0s, consolidationPolicy: Balanced}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w0}, spec: {selector: {matchLabels: {app: w0}}, minAvailable: 1}}, {apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + Node main/s
      + NodeClaim nodepool/main instanceType=s capacityType=spot
      + Pod raycluster/w0/headgroup Running on=main/s ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=main/s ready
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - Node main/s
      - NodeClaim nodepool/main instanceType=s capacityType=spot
      - Pod raycluster/w0/headgroup Running on=main/s ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=main/s ready
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'apply: [{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: w1}, spec: {selector: {matchLabels: {app: w1}}, minAvailable: 1}}, {apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w1 parallelism=2 active=2 ready=2
      + Node main/l
      + NodeClaim nodepool/main instanceType=l capacityType=on-demand
      + Pod job/w1 Running on=main/l ready
      + Pod job/w1 Running on=main/l ready
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2
      + Job w1 parallelism=2 active=2 ready=2 failed=2
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 3}}'
    then: |
      - Job w1 parallelism=2 active=2 ready=2 failed=2
      + Job w1 parallelism=3 active=2 ready=2 failed=2
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=3 active=2 ready=2 failed=2
      - Node main/l
      - NodeClaim nodepool/main instanceType=l capacityType=on-demand
      - Pod job/w1 Running on=main/l ready
      - Pod job/w1 Running on=main/l ready
      + Job w1 suspend parallelism=3 failed=2
---
seed: 711118
parts: [Karpenter, affinity, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, spotPricePerHour: 0.123}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: zone, operator: In, values: [west]}], terminationGracePeriod: 45s}}, disruption: {consolidateAfter: Never, budgets: [{nodes: ''2''}]}, weight: 20}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 4, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: {matchLabels: {app: w0}}, topologyKey: zone}]}}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w0 replicas=4
      + Pod deployment/w0 Pending Unschedulable
      + Pod deployment/w0 Pending Unschedulable
      + Pod deployment/w0 Pending Unschedulable
      + Pod deployment/w0 Pending Unschedulable
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 3, suspend: true, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: w1}}, topologyKey: kubernetes.io/hostname}], tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=3
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 2, selector: {matchLabels: {app: w2}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w2}}, spec: {nodeSelector: {zone: east}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, nvidia.com/gpu: 1}}}]}}}}]'
    then: |
      + Deployment w2 replicas=2
      + Pod deployment/w2 Pending Unschedulable
      + Pod deployment/w2 Pending Unschedulable
  - do: 'delete: {kind: Deployment, name: w0}'
    then: |
      - Deployment w0 replicas=4
      - Pod deployment/w0 Pending Unschedulable
      - Pod deployment/w0 Pending Unschedulable
      - Pod deployment/w0 Pending Unschedulable
      - Pod deployment/w0 Pending Unschedulable
  - do: 'delete: {kind: Node, selector: karpenter.sh/nodepool=main, count: 1}'
---
seed: 711007
parts: [Karpenter, Deployment, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, karpenter: {instanceTypes: [{name: m, resources: {cpu: 3, memory: 23Gi}, pricePerHour: 0.37, spotPricePerHour: 0.103}, {name: l, resources: {cpu: 5, memory: 11Gi}, pricePerHour: 0.47, reserved: {cpu: 100m}}, {name: s, resources: {cpu: 2, memory: 7Gi}, pricePerHour: 0.21, spotPricePerHour: 0.143}, {name: g, resources: {cpu: 8, memory: 29Gi, nvidia.com/gpu: 2}, pricePerHour: 0.97, spotPricePerHour: 0.163}], zones: [east, west]}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 1, memory: 3Gi}}]}'
objects:
  - '{apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: main}, spec: {template: {metadata: {labels: {alike: main}}, spec: {nodeClassRef: {group: karpenter.kwok.sh, kind: KWOKNodeClass, name: default}, requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}, {key: tier, operator: In, values: [gold, silver]}, {key: zone, operator: In, values: [east]}]}}, disruption: {consolidateAfter: 0s}}}'
steps:
  - then: |
      + Node a-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 3, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}, annotations: {karpenter.sh/do-not-disrupt: ''true''}}, spec: {nodeSelector: {karpenter.sh/capacity-type: on-demand}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w0 replicas=3 ready=3
      + Node main/g
      + NodeClaim nodepool/main instanceType=g capacityType=on-demand
      + Pod deployment/w0 Running on=main/g ready
      + Pod deployment/w0 Running on=main/g ready
      + Pod deployment/w0 Running on=main/g ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, nodeSelector: {topology.kubernetes.io/zone: east}, tolerations: [{key: team, operator: Exists}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=main/g ready
  - do: 'patch: {kind: Job, name: w1, set: {spec.suspend: true}}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      - Pod job/w1 Running on=main/g ready
      + Job w1 suspend parallelism=1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, backoffLimit: 0, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w2 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=main/g
      + Pod job/w2 Succeeded on=main/g
  - do: 'patch: {kind: Deployment, name: w0, set: {spec.replicas: 4}}'
    then: |
      - Deployment w0 replicas=3 ready=3
      + Deployment w0 replicas=4 ready=4
      + Pod deployment/w0 Running on=main/g ready
