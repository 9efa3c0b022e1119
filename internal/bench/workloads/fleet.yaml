{{/* Size pods on a thirtieth as many nodes, 2,000 of them the workers of one Ray cluster. */}}
environment:
  nodePools: [{name: node, count: {{div .Size 30}}, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: ray}
      spec:
        enableInTreeAutoscaling: true
        headGroupSpec: {rayStartParams: {num-cpus: "0"}, template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 4, memory: 8Gi}}}]}}}
        workerGroupSpecs: [{groupName: w, minReplicas: 2000, maxReplicas: 2000, template: *pod}]
  - arrivals:
      count: {{.Size | add -2001}}
      every: 10ms
      apply: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: pause, resources: {requests: {cpu: 1, memory: 2Gi}}}]}}
  - tasks: {name: work, cluster: ray, count: 50000, duration: {uniform: [1m, 5m]}}
  - expect: {that: "pods.running == {{.Size}} && clusters['ray'].readyWorkers == 2000", within: 2h}
  - await: work
