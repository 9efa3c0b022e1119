# tenfold 900: Nodes with ten pods each, of which a fifth fail for a quarter of an hour
environment:
  nodePools:
{{- range $zone := 3}}
    - {name: z{{$zone}}, count: {{div $.Size 3}}, resources: {cpu: 64, memory: 512Gi}, labels: {topology.kubernetes.io/zone: z{{$zone}}}}
{{- end}}
steps:
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: {{mul .Size 10}}
        selector: {matchLabels: {app: web}}
        template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: "web:1", resources: {requests: {cpu: 4, memory: 4Gi}}}]}}
  - expect: {that: pods.running == {{mul .Size 10}}, within: 24h}
  - faults: {name: outages, every: {exponential: 1m}, count: {{div .Size 5}}, fail: {for: 15m}}
  - expect: {name: pods are replaced while their nodes are silent, that: pods.running > {{mul .Size 10}}, within: 1h}
  - await: outages
  - wait: 1h
  - expect: pods.running == {{mul .Size 10}} && pods.pending == 0
