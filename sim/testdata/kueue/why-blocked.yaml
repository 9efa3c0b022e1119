# blockAdmission leads to the pod that is not ready.
# cause: until the pods of Job a are ready
# cause: disk
apiVersion: raysim/v1
kind: Scenario
name: why-blocked
environment:
  timing: instant
  kueue: {waitForPodsReady: {timeout: 1h, blockAdmission: true}}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.template.spec.nodeSelector: {disk: none}}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, metadata.labels: {kueue.x-k8s.io/queue-name: blue}}}
  - expect: {that: "jobs['b'].admitted", within: 10s}
