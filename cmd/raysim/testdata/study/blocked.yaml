# A job that is too large for the quota, and behind it eight of one GPU and an hour each. The last starts in time with four GPUs.
apiVersion: raysim/v1
kind: Scenario
environment:
  timing: instant
  nodePools: [{name: gpu, min: 0, max: 8, pricePerHour: 2, resources: {cpu: 8, memory: 8Gi, nvidia.com/gpu: 1}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: gpu}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: team}, spec: {clusterQueue: team}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: team}
        spec:
          namespaceSelector: {}
          queueingStrategy: StrictFIFO
          resourceGroups:
            - coveredResources: [nvidia.com/gpu]
              flavors: [{name: gpu, resources: [{name: nvidia.com/gpu, nominalQuota: 2}]}]
      - apiVersion: batch/v1
        kind: Job
        metadata: {name: large, labels: {kueue.x-k8s.io/queue-name: team}}
        spec:
          parallelism: 100
          template: &pod
            spec:
              restartPolicy: Never
              containers: [{name: train, image: train, resources: {limits: {nvidia.com/gpu: 1}}}]
  - arrivals:
      count: 8
      every: 1s
      runtime: 1h
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: train, labels: {kueue.x-k8s.io/queue-name: team}}
        spec: {template: *pod}
  - wait: 10h
  - expect: jobs['train-7'].wait < duration('90m')
