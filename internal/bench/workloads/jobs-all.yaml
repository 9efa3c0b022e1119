# tenfold 5000: Jobs that expectations loop over
environment:
  nodePools: [{name: node, count: 4, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - arrivals:
      count: {{.Size}}
      every: 30s
      runtime: 10m
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j},
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
  - wait: 1m
  - meanwhile:
      - expect: {that: "jobs.all(j, jobs[j].status != 'Failed')", for: {{mul .Size 30}}s}
  - expect: {that: "jobs.all(j, jobs[j].status == 'Complete')", within: 30d}
  - expect: size(jobs) == {{.Size}}
