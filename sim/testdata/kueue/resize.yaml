# Resizing a running RayCluster stops it and queues it anew. Applying it again unchanged does not.
apiVersion: raysim/v1
kind: Scenario
name: resize
environment:
  timing: instant
steps:
  - apply: manifests/queues.yaml
  - apply: manifests/cluster.yaml
  - expect: {that: "pods.running == 2", within: 10s}
  - apply: manifests/cluster.yaml
  - expect: {that: "pods.running == 2", for: 1m}
  - patch: {kind: RayCluster, name: c, set: {spec.workerGroupSpecs.0.replicas: 2}}
  - expect: {that: "pods.running == 0", within: 10s}
  - expect: {that: "pods.running == 3 && queues['red'].admitted == 1", within: 30s}
