# tenfold 5000: Pods of one ReplicaSet, which are also spread, onto a tenth as many nodes
environment:
  timing: instant
  nodePools: [{name: node, count: {{div .Size 10}}, resources: {cpu: 32, memory: 128Gi}}]
steps:
  - apply:
      apiVersion: apps/v1
      kind: ReplicaSet
      metadata: {name: p}
      spec:
        replicas: {{.Size}}
        selector: {matchLabels: {app: p}}
        template: {metadata: {labels: {app: p}}, spec: {containers: [{name: c, image: pause, resources: {requests: {cpu: 1, memory: 2Gi}}}]}}
  - expect: {that: pods.running == {{.Size}}, within: 2h}
