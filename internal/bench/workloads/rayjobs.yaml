# tenfold 500: RayJobs that come within five hours, each with a cluster of its own, and delete themselves
environment:
  nodePools: [{name: node, count: {{div .Size 100}}, resources: {cpu: 64, memory: 512Gi}}]
steps:
  - arrivals:
      name: stream
      count: {{.Size}}
      every: {exponential: {{div 18000000 .Size}}ms}
      runtime: {uniform: [5m, 15m]}
      apply:
        apiVersion: ray.io/v1
        kind: RayJob
        metadata: {name: train}
        spec:
          entrypoint: python train.py
          deletionStrategy: {deletionRules: [{policy: DeleteSelf, condition: {jobStatus: SUCCEEDED}}]}
          rayClusterSpec:
            headGroupSpec:
              template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 8Gi}}}]}}
            workerGroupSpecs: [{groupName: w, replicas: 3, template: *pod}]
  - await: stream
  - wait: 5m
  - expect: size(jobs) == 0 && pods.running == 0 && elapsed > duration('4h')
