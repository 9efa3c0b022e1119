# A waiting job whose class is raised preempts.
apiVersion: raysim/v1
kind: Scenario
name: changed-priority
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.preemption: {withinClusterQueue: LowerPriority}}}
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: mid}, value: 0}
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 4}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 4, metadata.labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: mid}}}
  - expect: {that: "!jobs['b'].admitted", for: 1m}
  - patch: {kind: WorkloadPriorityClass, name: mid, set: {value: 5}}
  - expect: {that: "jobs['b'].admitted && jobs['a'].preemptions == 1", within: 10s}
