# A Job gives back the quota of pods that its last completions do not need.
apiVersion: raysim/v1
kind: Scenario
name: reclaimable-pods
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 4, spec.completions: 5, metadata.annotations: {raysim/runtime: 1m}}}
  - wait: 3s
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 3}}
  - expect: {that: "!jobs['b'].admitted", for: 55s}
  - expect: {that: "jobs['b'].admitted && jobs['a'].status == 'Running'", within: 10s}
