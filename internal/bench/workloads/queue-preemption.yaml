# tenfold 3000: Jobs that Kueue preempts, for as many others
environment:
  nodePools: [{name: node, count: {{div .Size 32 | add 1}}, resources: {cpu: 64, memory: 256Gi}}]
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
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: {{$.Size}}}]}]}]
{{- end}}
  - arrivals:
      name: low
      count: {{.Size}}
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q0}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
  - wait: 1h
  - arrivals:
      name: high
      count: {{.Size}}
      every: 1s
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q0, kueue.x-k8s.io/priority-class: high}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
  - wait: 24h
  - expect: size(jobs) == {{mul .Size 2}} && jobs.all(j, jobs[j].admitted == j.startsWith('high'))
