# tenfold 15000: Jobs in 30 queues, with preemption
{{/* Size Jobs in 30 queues and 5 cohorts. A backlog of small ones builds up, and a fifth as many large ones preempt them. */}}
environment:
  timing: instant
  nodePools: [{name: node, count: 4, resources: {cpu: 32, memory: 128Gi}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: small}, value: 50}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: large}, value: 200}
{{- range $q := 30}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q{{$q}}}, spec: {clusterQueue: q{{$q}}}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: q{{$q}}}
        spec:
          cohortName: c{{div $q 6}}
          namespaceSelector: {}
          preemption: {withinClusterQueue: LowerPriority, reclaimWithinCohort: Any}
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 4}]}]}]
{{- end}}
{{- range $q := 30}}
  - arrivals:
      name: small{{$q}}
      count: {{div (mul $.Size 4) 150}}
      every: {exponential: 300ms}
      runtime: 1s
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q{{$q}}, kueue.x-k8s.io/priority-class: small}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
  - arrivals:
      name: large{{$q}}
      count: {{div $.Size 150}}
      every: {exponential: 3s}
      runtime: 1s
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q{{$q}}, kueue.x-k8s.io/priority-class: large}},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 2}}}]}}}}
{{- end}}
{{- range $q := 30}}
  - await: small{{$q}}
  - await: large{{$q}}
{{- end}}
