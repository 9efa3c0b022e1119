# tenfold 500: Workers that Ray's autoscaler adds to one cluster, and takes away again
environment:
  nodePools: [{name: node, count: {{div .Size 16 | add 1}}, resources: {cpu: 64, memory: 512Gi}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: ray}
      spec:
        enableInTreeAutoscaling: true
        headGroupSpec:
          rayStartParams: {num-cpus: "0"}
          template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 4, memory: 4Gi}}}]}}
        workerGroupSpecs: [{groupName: w, replicas: 0, minReplicas: 0, maxReplicas: {{.Size}}, template: *pod}]
  - actors: {name: work, cluster: ray, count: {{.Size}}, resources: {CPU: 4}}
  - expect: {that: clusters.ray.readyWorkers == {{.Size}}, within: 24h}
  - stop: work
  - expect: {that: clusters.ray.workerPods == 0, within: 24h}
