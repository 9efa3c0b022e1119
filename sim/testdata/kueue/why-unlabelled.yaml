# manageJobsWithoutQueueName holds a job that names no queue.
# cause: names no LocalQueue
apiVersion: raysim/v1
kind: Scenario
name: why-unlabelled
environment:
  timing: instant
  kueue: {manageJobsWithoutQueueName: true}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, metadata.labels: {}}}
  - expect: {that: "jobs['a'].admitted", within: 10s}
