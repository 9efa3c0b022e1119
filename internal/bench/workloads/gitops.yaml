# tenfold 200: Deployments that Argo CD holds, each scaled by hand and healed
environment:
  nodePools: [{name: node, count: {{div .Size 20}}, resources: {cpu: 64, memory: 512Gi}}]
steps:
  - apply:
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: all, namespace: argocd}
      spec:
        project: default
        source: {repoURL: "https://git.example/all", path: web}
        destination: {name: in-cluster, namespace: default}
        syncPolicy: {automated: {selfHeal: true}}
  - apply:
{{- range $i := .Size}}
      - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web{{$i}}}, spec: {replicas: 1, selector: {matchLabels: {app: web{{$i}}}},
        template: {metadata: {labels: {app: web{{$i}}}}, spec: {containers: [{name: c, image: web, resources: {requests: {cpu: 1}}}]}}}}
{{- end}}
{{- range $i := .Size}}
  - wait: {{div 18000000 $.Size}}ms
  - patch: {kind: Deployment, name: web{{$i}}, set: {spec.replicas: 2}}
{{- end}}
  - expect: {that: pods.running > {{.Size}}, within: 1m}
  - wait: 10m
  - expect: pods.running == {{.Size}}
