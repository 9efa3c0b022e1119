# tenfold 2000: Queued Jobs, each with a request of its own
{{/* They come faster than they end. */}}
environment:
  nodePools: [{name: node, count: 4, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: high}, value: 100}
{{- range $q := 1}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q{{$q}}}, spec: {clusterQueue: q{{$q}}}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: q{{$q}}}
        spec:
          cohortName: all
          namespaceSelector: {}
          preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 128}]}]}]
{{- end}}
  - arrivals:
      name: week
      trace: backlog.csv
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q0}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: "${cpu}"}}}]}}}}
  - await: week
  - expect: jobs['week-{{add .Size -1}}'].status == 'Complete' && queues.q0.pending == 0 && queues.q0.waitP95 > duration('1h')
