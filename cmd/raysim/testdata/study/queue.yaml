# Eight jobs of one GPU and an hour each arrive at once, so a wait under 90 minutes takes four GPUs.
apiVersion: raysim/v1
kind: Scenario
params: {quota: 100, wait: 90m, budget: 1000}
trials: 3
environment:
  timing: instant
  nodePools:
    - {name: large, count: 2, min: 0, max: 4, pricePerHour: 5, labels: {gpu: "yes"}, resources: {cpu: 8, memory: 8Gi, nvidia.com/gpu: 3}}
    - {name: small, count: 0, min: 0, max: 6, pricePerHour: 2, labels: {gpu: "yes"}, resources: {cpu: 8, memory: 8Gi, nvidia.com/gpu: 1}}
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: gpu}, spec: {nodeLabels: {gpu: "yes"}}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: team}
        spec:
          namespaceSelector: {}
          resourceGroups:
            - coveredResources: [nvidia.com/gpu]
              flavors: [{name: gpu, resources: [{name: nvidia.com/gpu, nominalQuota: "${quota}"}]}]
  - arrivals:
      name: jobs
      count: 8
      every: 1s
      runtime: 1h
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: team}}
        spec:
          template:
            spec:
              restartPolicy: Never
              containers: [{name: train, image: train, resources: {limits: {nvidia.com/gpu: 1}}}]
  - wait: 10h
  - expect: "queues['team'].waitP95 < duration('${wait}') && cost < ${budget}"
