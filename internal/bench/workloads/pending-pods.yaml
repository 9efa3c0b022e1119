# tenfold 5000: Pods that wait for room, each with a request of its own
{{/* They come faster than they end, and no queue holds them back from kube-scheduler. */}}
environment:
  nodePools: [{name: node, count: 4, resources: {cpu: 64, memory: 256Gi}}]
steps:
  - arrivals:
      name: week
      trace: pending-pods.csv
      apply: {apiVersion: v1, kind: Pod, metadata: {name: p},
        spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: "${cpu}", memory: 4Gi}}}]}}
  - expect: {that: pods.pending > {{div .Size 2}}, within: 30d}
  - await: week
  - expect: pods.running == 0 && pods.pending == 0
