# Ray's autoscaler can grow an elastic RayCluster up to its quota, a step at a time.
apiVersion: raysim/v1
kind: Scenario
name: elastic-autoscaling
environment:
  timing: instant
  kueue: {featureGates: {ElasticJobsViaWorkloadSlices: true}}
steps:
  - apply: manifests/queues.yaml
  - {apply: manifests/cluster.yaml, set: {metadata.annotations: {kueue.x-k8s.io/elastic-job: "true"}, spec.enableInTreeAutoscaling: true}}
  - expect: {that: "pods.running == 2", within: 10s}
  - tasks: {cluster: c, count: 3, resources: {CPU: 1}, duration: 1h}
  - expect: {that: "clusters['c'].readyWorkers == 3", within: 2m}
  - tasks: {cluster: c, count: 2, resources: {CPU: 1}, duration: 1h}
  - expect: {that: "pods.pending == 2", within: 2m}
  - expect: {that: "clusters['c'].readyWorkers == 3", for: 10m}
