# tenfold 200: Gangs that wait in four of Volcano's queues, while Cluster Autoscaler doubles the nodes
# The autoscaler goes by what Volcano says of each pod that waits, so that has to stay true of gangs that are not tried.
environment:
  kuberay: {batchScheduler: volcano}
  nodePools: [{name: node, autoscale: true, min: {{div .Size 20}}, max: {{div .Size 10}}, resources: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}]
steps:
{{- range $q := 4}}
  - apply: {apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: team{{$q}}}, spec: {weight: {{add $q 1}}}}
{{- end}}
{{- range $q := 4}}
  - arrivals:
      name: team{{$q}}
      count: {{div $.Size 4}}
      runtime: {uniform: [5m, 15m]}
      apply:
        apiVersion: ray.io/v1
        kind: RayJob
        metadata: {name: train, labels: {volcano.sh/queue-name: team{{$q}}}}
        spec:
          entrypoint: python train.py
          submissionMode: HTTPMode
          shutdownAfterJobFinishes: true
          rayClusterSpec:
            headGroupSpec:
              template: {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 2, memory: 8Gi}}}]}}
            workerGroupSpecs:
              - groupName: w
                replicas: {{add $q 1}}
                minReplicas: {{add $q 1}}
                template:
                  spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 2}}}]}
{{- end}}
{{- range $q := 4}}
  - await: team{{$q}}
{{- end}}
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete') && jobs.exists(j, jobs[j].wait > duration('30m'))
