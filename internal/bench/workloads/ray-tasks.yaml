# tenfold 200000: Ray tasks on 50 workers
environment:
  nodePools: [{name: node, count: 4, resources: {cpu: 64, memory: 512Gi}}]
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
        workerGroupSpecs: [{groupName: w, replicas: 50, minReplicas: 50, maxReplicas: 50, template: *pod}]
  - tasks: {name: work, cluster: ray, count: {{.Size}}, duration: {uniform: [5s, 15s]}}
  - await: work
  - expect: work.work.finished == {{.Size}}
