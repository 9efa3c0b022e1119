# A full queue with a job that waits.
apiVersion: raysim/v1
kind: Scenario
name: before-dump
environment: {timing: instant}
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.preemption: {withinClusterQueue: LowerPriority}}}
  - {apply: manifests/job.yaml, set: {metadata.name: first, spec.parallelism: 2}}
  - wait: 1m
  - {apply: manifests/job.yaml, set: {metadata.name: second, spec.parallelism: 2}}
  - wait: 1m
  - {apply: manifests/job.yaml, set: {metadata.name: waiting, spec.parallelism: 2}}
  - expect: {that: "queues['red'].pending == 1", within: 1m, for: 10s}
