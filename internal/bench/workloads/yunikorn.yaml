# tenfold 200: Gangs that wait under YuniKorn, ten for each node
environment:
  kuberay: {batchScheduler: yunikorn}
  nodePools: [{name: node, count: {{div .Size 10}}, resources: {cpu: 64, memory: 512Gi, nvidia.com/gpu: 8}}]
steps:
{{- range $i := .Size}}
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: train{{$i}}, annotations: {raysim/runtime: {{div (mul $i 600) $.Size | add 300}}s}}
      spec:
        parallelism: 2
        completions: 2
        template:
          metadata:
            labels: {yunikorn.apache.org/app-id: train{{$i}}}
            annotations:
              yunikorn.apache.org/task-group-name: w
              yunikorn.apache.org/task-groups: '[{"name": "w", "minMember": 2, "minResource": {"cpu": 4, "nvidia.com/gpu": 2}}]'
          spec:
            schedulerName: yunikorn
            restartPolicy: Never
            containers: [{name: c, image: fit, resources: {limits: {cpu: 4, nvidia.com/gpu: 2}}}]
{{- end}}
  - wait: 3h
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete') && jobs.exists(j, jobs[j].wait > duration('30m'))
