# A job without a Workload has a cause too.
# cause: WorkloadPriorityClass "hihg", which does not exist
# cause: did you mean "high"?
apiVersion: raysim/v1
kind: Scenario
name: why-misspelt-class
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, metadata.labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: hihg}}}
  - expect: {that: "jobs['a'].admitted", within: 10s}
