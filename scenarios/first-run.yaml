# A first real run: a small Ray cluster starts, runs a job, grows and replaces a lost worker.
# It needs only KubeRay, the stock image, 1.5 CPUs and 6Gi, and fits a namespace at the restricted Pod Security level:
#   raysim run scenarios/first-run.yaml --target cluster --context staging --namespace ray-tests
apiVersion: raysim/v1
kind: Scenario
name: first-run
params:
  image: rayproject/ray:2.52.1
environment:
  nodePools: [{name: cpu, count: 2, resources: {cpu: 4, memory: 16Gi}}]
steps:
  - apply: manifests/first-run-cluster.yaml
  # Each wait leaves time for a new node, and for pulling the image onto it.
  - expect: {name: start, that: "clusters['first-run'].readyWorkers == 1", within: 20m}
  - apply: manifests/first-run-job.yaml
  - expect: {name: job, that: "jobs['first-run-job'].status in ['Complete', 'Failed']", within: 10m}
  - expect: jobs['first-run-job'].status == 'Complete'
  - patch: {kind: RayCluster, name: first-run, set: {spec.workerGroupSpecs.workers.replicas: 2}}
  - expect: {name: scale-up, that: "clusters['first-run'].readyWorkers == 2", within: 20m}
  - delete: {kind: Pod, selector: "ray.io/cluster=first-run,ray.io/node-type=worker", count: 1}
  - expect: {name: recovery, that: "clusters['first-run'].readyWorkers == 2", within: 20m}
