# The test of gpu-contention.yaml, which now first runs a probe of 2 GPUs, deletes it, and pins both pods
# to its node. It fails less often, but still fails: the probe reserves nothing, and may itself find no node.
# It exits 1. With --set runtimeClass=gpu, every trial fails for want of that RuntimeClass instead.
apiVersion: raysim/v1
kind: Scenario
name: gpu-probe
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
    set:
      metadata.name: probe
      spec.runtimeClassName: ${runtimeClass}
      spec.containers.main.resources.limits: {nvidia.com/gpu: 2}
  - expect: {name: probe placed, that: "'probe' in podNodes", within: 10m}
  - let: {node: "podNodes['probe']"}
  - delete: {kind: Pod, name: probe}
  - apply: manifests/gpu-pod.yaml
    set: {metadata.name: first, spec.nodeSelector: {kubernetes.io/hostname: "${node}"}}
  - expect: {name: first pod placed, that: "'first' in podNodes", within: 3m}
  # The test's other cases run meanwhile.
  - wait: 3m
  - apply: manifests/gpu-pod.yaml
    set: {metadata.name: second, spec.nodeSelector: {kubernetes.io/hostname: "${node}"}}
  - expect: {name: second pod placed, that: "'second' in podNodes", within: 2m}
