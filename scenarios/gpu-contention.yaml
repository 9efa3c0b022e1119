# A test on a shared cluster needs a second GPU on the node of its first pod. Other tenants come and go,
# and in some trials they hold the rest of that node's GPUs for longer than the test waits.
# It exits 1. gpu-probe.yaml is the same test, made less flaky.
apiVersion: raysim/v1
kind: Scenario
name: gpu-contention
params:
  runtimeClass: nvidia
trials: 500
environment:
  nodePools:
    - {name: gpu, count: 6, resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 4}}
steps:
  - apply: manifests/gpu-runtime-class.yaml
  # The others' load is an assumption: on average they hold 13 of the 24 GPUs.
  - arrivals: {apply: manifests/gpu-tenant.yaml, every: {exponential: 5m}, runtime: {exponential: 65m}}
  - wait: 6h
  - apply: manifests/gpu-pod.yaml
    set: {metadata.name: first, spec.runtimeClassName: "${runtimeClass}"}
  - expect: {name: first pod placed, that: "'first' in podNodes", within: 3m}
  - let: {node: "podNodes['first']"}
  # The test's other cases run meanwhile.
  - wait: 3m
  - apply: manifests/gpu-pod.yaml
    set: {metadata.name: second, spec.nodeSelector: {kubernetes.io/hostname: "${node}"}}
  - expect: {name: second pod placed, that: "'second' in podNodes", within: 2m}
