seed: 132
parts: [taints, affinity, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}, taints: [{key: team, value: x, effect: PreferNoSchedule}]}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0 taints=[team:PreferNoSchedule]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 50, preference: {matchExpressions: [{key: zone, operator: In, values: [east]}]}}]}}, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=2 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
  - do: 'patch: {kind: Node, name: a-0, set: {spec.taints: [{key: team, value: x, effect: NoExecute}]}}'
    then: |
      - Node a-0
      - Pod job/w0 Succeeded on=a-0
      + Node a-0 taints=[team:NoExecute]
