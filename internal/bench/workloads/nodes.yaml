# tenfold 1500: Nodes in three zones, which ten pods each fill
environment:
  nodePools:
{{- range $zone := 3}}
    - {name: z{{$zone}}, count: {{div $.Size 3}}, resources: {cpu: 64, memory: 512Gi}, labels: {topology.kubernetes.io/zone: z{{$zone}}}}
{{- end}}
steps:
  - arrivals:
      count: {{mul .Size 10}}
      apply: {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {containers: [{name: c, image: pause, resources: {requests: {cpu: 6, memory: 4Gi}}}]}}
  - expect: {that: pods.running == {{mul .Size 10}}, within: 24h}
