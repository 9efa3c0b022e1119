# tenfold 20000: Queued Jobs that are deleted when they end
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
      name: year
      count: {{.Size}}
      every: 30s
      runtime: 10m
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q0}},
        spec: {ttlSecondsAfterFinished: 0, template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
  - await: year
  - wait: 1m
  - expect: elapsed > duration('{{mul .Size 30}}s') && pods.running == 0 && queues.q0.pending == 0 && queues.q0.admitted == 0
