# An elastic RayCluster grows within its quota without stopping. Pods beyond it stay gated, and shrinking frees quota.
apiVersion: raysim/v1
kind: Scenario
name: elastic
environment:
  timing: instant
  kueue: {featureGates: {ElasticJobsViaWorkloadSlices: true}}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/cluster.yaml, set: {metadata.annotations: {kueue.x-k8s.io/elastic-job: "true"}}}
  - expect: {that: "pods.running == 2", within: 10s}
  - {apply: manifests/job.yaml, set: {metadata.name: a}}
  - wait: 3s
  - patch: {kind: RayCluster, name: c, set: {spec.workerGroupSpecs.0.replicas: 3}}
  - wait: 3s
  - expect: {that: "clusters['c'].readyWorkers == 1 && pods.pending == 2 && queues['red'].pending == 1", for: 5m}
  - complete: {kind: Job, name: a}
  - expect: {that: "clusters['c'].readyWorkers == 3 && queues['red'].admitted == 1 && queues['red'].pending == 0", within: 10s}
  - {apply: manifests/job.yaml, set: {metadata.name: b, spec.parallelism: 2}}
  - expect: {that: "!jobs['b'].admitted", for: 1m}
  - patch: {kind: RayCluster, name: c, set: {spec.workerGroupSpecs.0.replicas: 1}}
  - expect: {that: "jobs['b'].admitted && clusters['c'].readyWorkers == 1", within: 10s}
