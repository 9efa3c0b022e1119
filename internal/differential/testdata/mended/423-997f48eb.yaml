seed: 423
parts: [Kueue's waitForPodsReady, taints, affinity, node faults, Deployment, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {waitForPodsReady: {timeout: 15s, blockAdmission: true, requeuingStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 3}}, resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 9, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}, taints: [{key: team, value: x, effect: NoExecute}]}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 6}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0 taints=[team:NoExecute]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: NotIn, values: [west]}]}]}}}, tolerations: [{key: team, value: other}, {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w3 parallelism=2 active=2 ready=2
      + Pod job/w3 Running on=a-0 ready
      + Pod job/w3 Running on=a-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved PodsReady:Started]
  - do: 'delete: {kind: Node, name: a-0}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      - Job w3 parallelism=2 active=2 ready=2
      - Node a-0
      - Pod job/w3 Running on=a-0 ready
      - Pod job/w3 Running on=a-0 ready
      - Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved PodsReady:Started]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w3 parallelism=2 failed=2 conditions=[Failed:BackoffLimitExceeded]
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved !PodsReady:WaitForRecovery Finished:Failed]
