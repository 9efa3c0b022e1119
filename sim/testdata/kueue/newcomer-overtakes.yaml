# For a second after quota is freed, a newcomer can take it from those that have waited.
apiVersion: raysim/v1
kind: Scenario
name: newcomer-overtakes
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 4}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 4}}
  - wait: 3s
  - complete: {kind: Job, name: a}
  - wait: 300ms
  - {apply: manifests/job.yaml, set: {metadata.name: c, spec.parallelism: 4}}
  - wait: 3s
  - expect: {that: "jobs['c'].admitted && !jobs['b'].admitted"}
