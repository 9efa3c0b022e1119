# tenfold 10000: Completions of one Job
environment:
  nodePools: [{name: node, count: 2, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - apply: {apiVersion: batch/v1, kind: Job, metadata: {name: sweep, annotations: {raysim/runtime: 30s}}, spec: {completions: {{.Size}}, parallelism: 20,
      template: {spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 1}}}]}}}}
  - expect: {that: jobs.sweep.status == 'Complete' && elapsed > duration('{{.Size}}s'), within: 30d}
