{{/* Size Jobs, a million of which take a year. Each takes half a node, about 5,000 run at a time, and all stay when they have ended. */}}
environment:
  nodePools: [{name: node, count: 5000, resources: {cpu: 64, memory: 256Gi}}]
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
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 320000}]}]}]
{{- end}}
  - arrivals:
      name: year
      count: {{.Size}}
      every: {exponential: 31s}
      runtime: {uniform: [1h, 85h]}
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q0}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 32}}}]}}}}
  - await: year
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete')
