# Four hours on one node of 4 GPUs, simple enough to work the figures out by hand.
apiVersion: raysim/v1
kind: Scenario
name: figures
environment:
  timing: instant
  nodePools: [{name: gpu, resources: {cpu: 8, memory: 8Gi, nvidia.com/gpu: 4}, labels: {pool: main}, pricePerHour: 10}]
steps:
  - apply: manifests/queues.yaml
  - delete: {kind: Node, name: big}
  - patch: {kind: ClusterQueue, name: red, set: {spec.preemption: {withinClusterQueue: LowerPriority}}}
  - {apply: manifests/job.yaml, set: {spec.template.spec.containers.0.resources.limits: {nvidia.com/gpu: 3}}}
  - wait: 1h
  - apply: manifests/job.yaml
    set:
      metadata: {name: b, labels: {kueue.x-k8s.io/queue-name: red, kueue.x-k8s.io/priority-class: high}, annotations: {raysim/runtime: 2h}}
      spec.template.spec.containers.0.resources.limits: {nvidia.com/gpu: 2}
  - wait: 150m
  - apply: manifests/job.yaml
    set:
      metadata: {name: c, labels: {kueue.x-k8s.io/queue-name: blue}}
      spec.template.spec.containers.0.resources.limits: {nvidia.com/gpu: 2}
  - wait: 30m
  - expect: {that: "pods.running == 1 && pods.pending == 1"}
