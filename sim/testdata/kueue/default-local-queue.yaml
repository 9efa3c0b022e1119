# A LocalQueue named default takes the jobs without a label.
apiVersion: raysim/v1
kind: Scenario
name: default-local-queue
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: before, spec.parallelism: 9, metadata.labels: {}}}
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: default}, spec: {clusterQueue: red}}
  - {apply: manifests/job.yaml, set: {metadata.name: after, metadata.labels: {}}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: after, metadata.labels: {}}}
  - wait: 3s
  - expect: {that: "jobs['before'].status == 'Running' && !jobs['before'].admitted && jobs['after'].admitted && queues['default'].admitted == 1 && pods.running == 10", within: 10s}
