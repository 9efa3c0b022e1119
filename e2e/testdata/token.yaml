apiVersion: raysim/v1
kind: Scenario
name: token
description: Tasks run on a cluster with token authentication.
environment:
  nodePools:
    - {name: node, count: 1, resources: {cpu: 2, memory: 32Gi}}
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: guarded}
      spec:
        rayVersion: 2.52.1
        authOptions: {mode: token}
        headGroupSpec:
          template:
            spec:
              containers:
                - {name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}
  - tasks: {name: burst, cluster: guarded, count: 2, duration: 1s}
  - await: {name: burst, within: 10m}
