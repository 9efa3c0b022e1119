# tenfold 800: Pods for which Cluster Autoscaler adds nodes, and then drains most
# Each scan supposes that the pods of up to 610 underused nodes move, and it takes a scan or two to remove one node.
environment:
  nodePools: [{name: node, autoscale: true, max: {{.Size}}, resources: {cpu: 16, memory: 64Gi}}]
steps:
{{- range $app := 4}}
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web{{$app}}}
      spec:
        replicas: {{div $.Size 4}}
        selector: {matchLabels: {app: web{{$app}}}}
        template:
          metadata: {labels: {app: web{{$app}}}}
          spec: {containers: [{name: c, image: web, resources: {requests: {cpu: {{add $app 1}}, memory: 4Gi}}}]}
{{- end}}
  - expect: {that: pods.running == {{.Size}}, within: 2h}
  - let: {peak: size(nodes)}
{{- range $app := 4}}
  - patch: {kind: Deployment, name: web{{$app}}, set: {spec.replicas: {{div $.Size 16}}}}
{{- end}}
  - wait: 24h
  - expect: pods.running == {{div .Size 16 | mul 4}} && pods.pending == 0 && 2 * size(nodes) < ${peak}
