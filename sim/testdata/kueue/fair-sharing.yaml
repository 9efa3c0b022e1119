# Two borrowers end with equal shares of what a cohort lends, although neither has quota of its own.
apiVersion: raysim/v1
kind: Scenario
name: fair-sharing
environment:
  timing: instant
  kueue: {fairSharing: {}}
steps:
  - apply: manifests/queues.yaml
  - apply: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Cohort, metadata: {name: all}, spec: {resourceGroups: [{coveredResources: [cpu], flavors: [{name: main, resources: [{name: cpu, nominalQuota: 8}]}]}]}}
  - patch: {kind: ClusterQueue, name: red, set: {spec.cohortName: all, spec.preemption: {reclaimWithinCohort: Any}, spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 0}}
  - patch: {kind: ClusterQueue, name: blue, set: {spec.cohortName: all, spec.preemption: {reclaimWithinCohort: Any}, spec.resourceGroups.0.flavors.0.resources.0.nominalQuota: 0}}
  - arrivals: {name: r, apply: manifests/job.yaml, count: 8}
  - expect: {that: "queues['red'].admitted == 8", within: 10s}
  - arrivals: {name: b, apply: manifests/job.yaml, count: 8, set: {metadata.labels: {kueue.x-k8s.io/queue-name: blue}}}
  - expect: {that: "queues['red'].admitted == 4 && queues['blue'].admitted == 4 && pods.running == 8", within: 1h, for: 50m}
  - patch: {kind: ClusterQueue, name: blue, set: {spec.fairSharing: {weight: 3}}}
  - expect: {that: "queues['red'].admitted == 2 && queues['blue'].admitted == 6", within: 1h, for: 50m}
