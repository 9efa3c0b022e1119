# One job that is not ready holds up every queue, until it is evicted.
apiVersion: raysim/v1
kind: Scenario
name: block-admission
environment:
  timing: instant
  kueue: {waitForPodsReady: {timeout: 1m, blockAdmission: true}}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.template.spec.nodeSelector: {disk: none}}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, metadata.labels: {kueue.x-k8s.io/queue-name: blue}}}
  - expect: {that: "!jobs['b'].admitted", for: 50s}
  - expect: {that: "jobs['b'].status == 'Running'", within: 15s}
