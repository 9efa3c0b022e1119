# tenfold 5000: Pods, onto a tenth as many nodes
environment:
  timing: instant
  nodePools: [{name: node, count: {{div .Size 10}}, resources: {cpu: 32, memory: 128Gi}}]
steps:
  - arrivals:
      count: {{.Size}}
      apply: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: pause, resources: {requests: {cpu: 1, memory: 2Gi}}}]}}
  - expect: {that: pods.running == {{.Size}}, within: 2h}
