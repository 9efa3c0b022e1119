apiVersion: raysim/v1
kind: Scenario
description: Ray fills a worker to one half before it takes the next. The autoscaler shows that, by the workers that it keeps.
params: {tasks: 2, kept: 1}
environment:
  nodePools: [{name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: demo}
      spec:
        rayVersion: 2.52.1
        enableInTreeAutoscaling: true
        autoscalerOptions: {version: v2, idleTimeoutSeconds: 10}
        headGroupSpec:
          rayStartParams: {num-cpus: "0"}
          template:
            spec:
              containers:
                - {name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}
        workerGroupSpecs:
          - groupName: small
            replicas: 0
            minReplicas: 0
            maxReplicas: 4
            rayStartParams: {num-cpus: "4"}
            template:
              spec:
                containers:
                  - {name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 4Gi}}}
  - requestResources: {cluster: demo, cpus: 8}
  - expect: {that: clusters.demo.readyWorkers == 2, within: 10m}
  - tasks: {name: held, cluster: demo, count: "${tasks}", resources: {CPU: 1}, duration: 10m}
  - expect: {that: "work.held.running == ${tasks}", within: 5m}
  - requestResources: {cluster: demo, cpus: 0}
  - wait: 25s
  - expect: {that: "clusters.demo.workerPods == ${kept}", within: 10s, for: 5s}
