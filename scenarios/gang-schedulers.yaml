# One gang under each of KubeRay's five schedulers. Its 4 workers share 8 GPUs with a job that keeps the other 4 for an hour.
# It is resized, running or suspended, and then loses its workers. Is it ever whole again, and does it hold GPUs while it is not?
# As it is, it holds. This compares them all:
#   raysim tune scenarios/gang-schedulers.yaml --vary scheduler=scheduler-plugins,volcano,kai-scheduler,yunikorn,kubernetes --vary workers=2,6 --vary suspend=false,true
apiVersion: raysim/v1
kind: Scenario
name: gang-schedulers
params:
  scheduler: kubernetes
  workers: 6
  suspend: false
trials: 20
environment:
  kuberay: {version: 1.8.0, batchScheduler: "${scheduler}"}
  timing: instant
  nodePools:
    - {name: node, count: 1, resources: {cpu: 64, memory: 256Gi, nvidia.com/gpu: 8}}
steps:
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: other, annotations: {raysim/runtime: 1h}}
      spec:
        template:
          spec:
            restartPolicy: Never
            containers: [{name: main, image: other, resources: {limits: {nvidia.com/gpu: 4}}}]
  - wait: 10s
  - apply: manifests/gpu-gang.yaml
  - expect: {that: "clusters['gang'].readyWorkers == 4", within: 1m}
  - patch: {kind: RayCluster, name: gang, set: {spec.suspend: "${suspend}"}}
  - wait: 2m
  - patch:
      kind: RayCluster
      name: gang
      set: {spec.workerGroupSpecs.gpu.replicas: "${workers}", spec.workerGroupSpecs.gpu.minReplicas: "${workers}", spec.suspend: false}
  - wait: 2m
  - delete: {kind: Pod, selector: ray.io/group=gpu}
  - wait: 10s
  - expect:
      name: GPUs held in vain
      that: "clusters['gang'].readyWorkers == ${workers} || nodes['node-0'].free['nvidia.com/gpu'] >= 4"
      within: 2h
      for: 30m
  - expect: {that: "clusters['gang'].readyWorkers == ${workers}", within: 1h}
