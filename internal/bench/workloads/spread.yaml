# tenfold 6000: Pods in Deployments of six, spread over zones and kept off each other's nodes
environment:
  nodePools:
{{- range $zone := 3}}
    - {name: z{{$zone}}, count: {{div $.Size 30}}, resources: {cpu: 64, memory: 512Gi}, labels: {topology.kubernetes.io/zone: z{{$zone}}}}
{{- end}}
steps:
  - arrivals:
      trace: spread.csv
      apply:
        apiVersion: apps/v1
        kind: Deployment
        metadata: {name: web}
        spec:
          replicas: 6
          selector: &own {matchLabels: {app: "${app}"}}
          template:
            metadata: {labels: {app: "${app}"}}
            spec:
              topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: *own}]
              affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: *own}]}}
              containers: [{name: c, image: pause, resources: {requests: {cpu: 4, memory: 4Gi}}}]
  - expect: {that: pods.running == {{.Size}}, within: 24h}
