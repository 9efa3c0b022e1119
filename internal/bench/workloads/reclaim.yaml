# tenfold 30: Queues of one cohort that reclaim their quota
{{/* Half of Size queues borrow all there is, and then the others come. */}}
environment:
  nodePools: [{name: node, count: {{div .Size 8 | add 1}}, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: high}, value: 100}
{{- range $q := .Size}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q{{$q}}}, spec: {clusterQueue: q{{$q}}}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: q{{$q}}}
        spec:
          cohortName: all
          namespaceSelector: {}
          preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}]
{{- end}}
{{- range $q := .Size}}
{{- if eq $q (div $.Size 2)}}
  - wait: 5m
{{- end}}
  - arrivals:
      name: j{{$q}}
      count: {{if lt $q (div $.Size 2)}}12{{else}}6{{end}}
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q{{$q}}}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
{{- end}}
  - wait: 30m
  - expect: queues.all(q, queues[q].admitted == 4)
