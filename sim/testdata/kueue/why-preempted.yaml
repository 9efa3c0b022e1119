# The preemptor is named.
# cause: Job b (priority 1000) preempted it, due to prioritization in the ClusterQueue
# cause: it waits behind Job b
apiVersion: raysim/v1
kind: Scenario
name: why-preempted
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.preemption: {withinClusterQueue: LowerPriority}}}
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 4}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, metadata.labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: high}}}
  - wait: 3s
  - expect: {that: "jobs['a'].admitted", within: 10s}
