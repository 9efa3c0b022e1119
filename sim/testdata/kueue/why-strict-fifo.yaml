# The chain leads through the head of the queue to those that hold the quota.
# cause: StrictFIFO, and it waits behind Job b (priority 0)
# cause: it waits behind Job a (2 cpu, priority 0)
apiVersion: raysim/v1
kind: Scenario
name: why-strict-fifo
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.queueingStrategy: StrictFIFO}}
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 2}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 3}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: c}}
  - expect: {that: "jobs['c'].admitted", within: 10s}
