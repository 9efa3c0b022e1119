# tenfold 100: Gangs that wait for room under the coscheduling plugin
{{/* They come faster than they end. Their pods are of one size, so none passes the check of minResources and then goes round in vain. */}}
environment:
  coscheduling: {}
  nodePools: [{name: node, count: 4, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - arrivals:
      name: groups
      trace: coscheduling.groups.csv
      apply: {apiVersion: scheduling.x-k8s.io/v1alpha1, kind: PodGroup, metadata: {name: g}, spec: {minMember: "${pods}", minResources: {cpu: "${cpu}"}}}
  - arrivals:
      name: week
      trace: coscheduling.csv
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: j}
        spec:
          parallelism: "${pods}"
          completions: "${pods}"
          template:
            metadata: {labels: {scheduling.x-k8s.io/pod-group: "${group}"}}
            spec:
              schedulerName: scheduler-plugins-scheduler
              restartPolicy: Never
              containers: [{name: c, image: pause, resources: {requests: {cpu: 8}}}]
  - expect: {that: pods.pending > {{div .Size 2}}, within: 30d}
  - await: week
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete')
