# tenfold 5000: Pods, each with a request of its own, that come and go on a tenth as many nodes
environment:
  nodePools: [{name: node, count: {{div .Size 10}}, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - arrivals:
      name: day
      trace: unlike-pods.csv
      apply: {apiVersion: v1, kind: Pod, metadata: {name: p},
        spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: "${cpu}", memory: 4Gi}}}]}}
  - expect: {that: pods.running > {{div .Size 3}}, within: 24h}
  - await: day
  - expect: pods.running == 0 && pods.pending == 0
