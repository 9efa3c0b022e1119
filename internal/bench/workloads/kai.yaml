# tenfold 200: Gangs that wait in four of KAI's queues, ten for each node, with reclaim
environment:
  nodePools: [{name: node, count: {{div .Size 10}}, resources: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}]
steps:
{{- range $q := 4}}
  - apply:
      apiVersion: scheduling.run.ai/v2
      kind: Queue
      metadata: {name: team{{$q}}}
      spec:
        resources:
          cpu: {quota: -1, limit: -1, overQuotaWeight: 1}
          memory: {quota: -1, limit: -1, overQuotaWeight: 1}
          gpu: {quota: {{div $.Size 5}}, limit: -1, overQuotaWeight: 1}
{{- end}}
{{- range $q := 4}}
  - arrivals:
      name: team{{$q}}
      count: {{div $.Size 4}}
      runtime: {uniform: [5m, 15m]}
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: train, labels: {kai.scheduler/queue: team{{$q}}}, annotations: {kai.scheduler/batch-min-member: "{{add $q 1}}"}}
        spec:
          parallelism: {{add $q 1}}
          completions: {{add $q 1}}
          backoffLimit: 100
          template:
            spec:
              schedulerName: kai-scheduler
              restartPolicy: Never
              containers: [{name: c, image: fit, resources: {limits: {cpu: 4, memory: 16Gi, nvidia.com/gpu: 2}}}]
  - wait: 4m
{{- end}}
{{- range $q := 4}}
  - await: team{{$q}}
{{- end}}
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete') && jobs.exists(j, jobs[j].wait > duration('30m'))
