# Every lasting fault is named at once.
# cause: did you mean "main"?
# cause: has no namespaceSelector
# cause: it needs 5 cpu
apiVersion: raysim/v1
kind: Scenario
name: why-misspelt-flavor
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - patch: {kind: ClusterQueue, name: red, set: {spec.resourceGroups.0.flavors.0.name: mian, spec.namespaceSelector: null}}
  - {apply: manifests/job.yaml, set: {metadata.name: a, spec.parallelism: 5}}
  - expect: {that: "jobs['a'].admitted", within: 10s}
