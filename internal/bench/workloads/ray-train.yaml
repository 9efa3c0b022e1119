# tenfold 400: Workers of one Ray Train run, which loses one of them three times
environment:
  nodePools: [{name: node, count: {{div .Size 8 | add 1}}, resources: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}]
steps:
  - apply:
      apiVersion: ray.io/v1
      kind: RayCluster
      metadata: {name: ray}
      spec:
        enableInTreeAutoscaling: true
        headGroupSpec:
          rayStartParams: {num-cpus: "0"}
          template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 4, memory: 16Gi}}}]}}
        workerGroupSpecs:
          - groupName: w
            maxReplicas: {{.Size}}
            template:
              spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 1}}}]}
  - train: {name: fit, cluster: ray, workers: {{.Size}}, resources: {GPU: 1}, duration: 6h, checkpointEvery: 30m, maxFailures: 3}
{{- range 3}}
  - expect: {that: work.fit.running == 1, within: 2h}
  - wait: 1h
  - delete: {kind: Pod, selector: ray.io/node-type=worker, count: 1}
  - wait: 2m
{{- end}}
  - await: fit
  - expect: jobs.fit.status == 'Complete' && jobs.fit.restarts == 3
