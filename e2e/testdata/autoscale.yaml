apiVersion: raysim/v1
kind: Scenario
name: autoscale
description: Tasks make Ray's autoscaler ask KubeRay for workers, which go again once they are idle.
params: {workers: 2, autoscaler: v2, timing: default}
environment:
  timing: ${timing}
  nodePools:
    - {name: node, count: 1, resources: {cpu: 16, memory: 32Gi}}
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: demo}
      spec:
        rayVersion: 2.52.1
        enableInTreeAutoscaling: true
        autoscalerOptions: {version: "${autoscaler}", idleTimeoutSeconds: 15}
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
            template:
              spec:
                containers:
                  - {name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 1Gi}}}
  # Once a task has run on the head, the times below leave out its start.
  - tasks: {name: warm-up, cluster: demo, resources: {CPU: 0}, duration: 1s}
  - await: warm-up
  - tasks: {name: burst, cluster: demo, count: "${workers}", resources: {CPU: 1}, duration: 25s}
  - expect: {name: scale-up, that: "clusters['demo'].readyWorkers == ${workers}", within: 10m}
  - await: burst
  - expect: {name: scale-down, that: "clusters['demo'].workerPods == 0", within: 10m}
