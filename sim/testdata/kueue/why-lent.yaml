# Quota that was lent does not come back by default.
# cause: Job b (8 cpu, priority 0 in ClusterQueue blue)
# cause: reclaimWithinCohort is Never
apiVersion: raysim/v1
kind: Scenario
name: why-lent
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.cohortName: all}}
  - patch: {kind: ClusterQueue, name: blue, set: {spec.cohortName: all}}
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 8, metadata.labels: {kueue.x-k8s.io/queue-name: blue}}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: a}}
  - expect: {that: "jobs['a'].admitted", within: 10s}
