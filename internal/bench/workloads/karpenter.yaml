# tenfold 800: Pods for which Karpenter adds nodes, and then consolidates them
# Each pass weighs the going of every candidate, together with all pods that wait or have to move.
environment:
  karpenter:
    instanceTypes:
      - {name: m5.xlarge, resources: {cpu: 4, memory: 16Gi}, pricePerHour: 0.2}
      - {name: m5.2xlarge, resources: {cpu: 8, memory: 32Gi}, pricePerHour: 0.39}
      - {name: m5.4xlarge, resources: {cpu: 16, memory: 64Gi}, pricePerHour: 0.77}
steps:
  - apply:
      apiVersion: karpenter.sh/v1
      kind: NodePool
      metadata: {name: general}
      spec:
        template:
          spec:
            nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
            requirements: [{key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}]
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
