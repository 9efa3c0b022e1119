# Karpenter's consolidation kills a training run. Its 6 workers come up beside another team's job, and Karpenter packs them all
# onto one large node. If that job ends first, smaller nodes are cheaper: Karpenter evicts the workers, and the run fails with them.
# It exits 1. With --set 'annotations={karpenter.sh/do-not-disrupt: "true"}' on the workers, it holds.
# The instance types and their prices are made up.
apiVersion: raysim/v1
kind: Scenario
name: karpenter-training
params:
  annotations: {}
trials: 200
environment:
  nodePools:
    - {name: system, count: 1, resources: {cpu: 4, memory: 16Gi}, labels: {pool: system}}
  karpenter:
    instanceTypes:
      - {name: gpu-4, resources: {cpu: 24, memory: 96Gi, nvidia.com/gpu: 4}, pricePerHour: 5.7}
      - {name: gpu-6, resources: {cpu: 32, memory: 128Gi, nvidia.com/gpu: 6}, pricePerHour: 9}
      - {name: gpu-8, resources: {cpu: 48, memory: 192Gi, nvidia.com/gpu: 8}, pricePerHour: 12}
steps:
  - apply: manifests/karpenter-training.yaml
  - arrivals:
      name: other
      count: 1
      runtime: {lognormal: {median: 8h, p95: 30h}}
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: other}
        spec:
          template:
            metadata: {annotations: {karpenter.sh/do-not-disrupt: "true"}}
            spec:
              restartPolicy: Never
              containers: [{name: main, image: other, resources: {limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 2}}}]
  - train: {name: fit, cluster: trainer, workers: 6, resources: {GPU: 1}, duration: 6h, checkpointEvery: 2h}
  - await: fit
