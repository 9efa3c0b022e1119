# The submitter's share is named where it tips the balance.
# cause: it needs 4500m cpu (head 1, worker 3 x 1, submitter 500m)
# cause: the submitter counts too
apiVersion: raysim/v1
kind: Scenario
name: why-submitter
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: ../../../scenarios/manifests/preemption-job.yaml, set: {metadata.labels: {kueue.x-k8s.io/queue-name: red}, spec.rayClusterSpec.workerGroupSpecs.0.replicas: 3, spec.rayClusterSpec.workerGroupSpecs.0.maxReplicas: 3}}
  - expect: {that: "jobs['low'].admitted", within: 10s}
