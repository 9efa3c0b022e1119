# tenfold 6400: Pods that each preempt another, 16 to a node
environment:
  nodePools: [{name: node, count: {{div .Size 16}}, resources: {cpu: 64, memory: 512Gi}}]
steps:
{{- range $level := 2}}
  - apply: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: level{{$level}}}, value: {{$level}}}
  - arrivals:
      name: level{{$level}}
      count: {{$.Size}}
      apply: {apiVersion: v1, kind: Pod, metadata: {name: p},
        spec: {priorityClassName: level{{$level}}, containers: [{name: c, image: pause, resources: {requests: {cpu: 4, memory: 4Gi}}}]}}
  - wait: 1m
  - expect: {that: pods.running == {{$.Size}} && pods.pending == 0, within: 24h}
{{- end}}
  - expect: podNodes.all(p, p.startsWith('level1'))
