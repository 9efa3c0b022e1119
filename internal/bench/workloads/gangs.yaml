# tenfold 2000: Gangs that wait for room under Kubernetes' own PodGroups
{{/* Gangs of four pods come faster than they end. */}}
environment:
  nodePools: [{name: node, count: 4, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - arrivals:
      name: groups
      count: {{.Size}}
      every: 40s
      apply: {apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: g}, spec: {schedulingPolicy: {gang: {minCount: 4}}}}
  - arrivals:
      name: week
      trace: gangs.csv
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: j}
        spec:
          parallelism: 4
          completions: 4
          template:
            spec:
              schedulingGroup: {podGroupName: "${group}"}
              restartPolicy: Never
              containers: [{name: c, image: pause, resources: {requests: {cpu: "${cpu}"}}}]
  - expect: {that: pods.pending > {{.Size}}, within: 30d}
  - await: week
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete')
