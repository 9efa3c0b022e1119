# The time that a job is admitted adds up over its admissions.
apiVersion: raysim/v1
kind: Scenario
name: max-execution-time
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.preemption: {withinClusterQueue: LowerPriority}}}
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 4, metadata.labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/max-exec-time-seconds: "100"}}}
  - wait: 60s
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 4, metadata.labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: high}}}
  - wait: 10m
  - complete: {kind: Job, name: b}
  - expect: {that: "jobs['a'].admitted", within: 10s}
  - expect: {that: "jobs['a'].admitted", for: 38s}
  - expect: {that: "jobs['a'].status == 'Suspended'", within: 4s}
  - expect: {that: "queues['red'].admitted == 0", for: 1h}
