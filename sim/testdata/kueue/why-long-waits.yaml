# A long wait is put down to quota or to nodes.
# cause: 100% of the waiting was for quota
apiVersion: raysim/v1
kind: Scenario
name: why-long-waits
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 4}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b}}
  - wait: 1h
  - expect: {that: "queues['red'].waitP95 < duration('1m')"}
