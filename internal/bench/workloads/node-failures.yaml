# tenfold 900: Nodes with ten pods each, of which a fifth fail in turn for a quarter of an hour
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
{{- range $i := div .Size 5}}
  - fail: {node: z{{mod $i 3}}-{{div $i 3}}, for: 15m}
  - wait: 1m
{{- end}}
  - expect: {name: pods are replaced while their nodes are silent, that: pods.running > {{mul .Size 10}}}
  - wait: 1h
  - expect: pods.running == {{mul .Size 10}} && pods.pending == 0
