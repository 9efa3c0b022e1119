{{/* Four queues with equal shares hold a backlog of Size Jobs from the start. The files beside this one give Armada the same. */}}
environment:
  timing: instant
  nodePools: [{name: node, count: {{div .Size 80}}, resources: {cpu: 32, memory: 256Gi}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
{{- range $q := 4}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q{{$q}}}, spec: {clusterQueue: q{{$q}}}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: q{{$q}}}
        spec:
          cohortName: all
          namespaceSelector: {}
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: {{div $.Size 10}}}]}]}]
{{- end}}
{{- range $q := 4}}
  - arrivals:
      name: q{{$q}}
      count: {{div $.Size 4}}
      runtime: {exponential: 10m}
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q{{$q}}}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 4}}}]}}}}
{{- end}}
{{- range $q := 4}}
  - await: q{{$q}}
{{- end}}
