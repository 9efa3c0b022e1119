apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: gpu
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 5m
---
apiVersion: ray.io/v1
kind: RayCluster
metadata:
  name: trainer
spec:
  rayVersion: 2.52.1
  headGroupSpec:
    rayStartParams: {num-cpus: "0"}
    template:
      spec:
        nodeSelector: {pool: system}
        containers:
          - name: ray-head
            image: rayproject/ray:2.52.1
            resources:
              limits: {cpu: 2, memory: 8Gi}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 6
      minReplicas: 6
      maxReplicas: 6
      rayStartParams: {}
      template:
        metadata:
          annotations: ${annotations}
        spec:
          containers:
            - name: ray-worker
              image: rayproject/ray:2.52.1
              resources:
                limits: {cpu: 3, memory: 12Gi, nvidia.com/gpu: 1}
