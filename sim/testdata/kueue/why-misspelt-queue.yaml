# A near miss is named.
# cause: names the LocalQueue "reed", which does not exist in namespace default (did you mean "red"?)
apiVersion: raysim/v1
kind: Scenario
name: why-misspelt-queue
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, metadata.labels: {kueue.x-k8s.io/queue-name: reed}}}
  - expect: {that: "jobs['a'].admitted", within: 10s}
