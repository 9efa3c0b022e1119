# tenfold 320: Nodes in racks, on which Kueue places a backlog of gangs by topology
environment:
  nodePools:
{{- range $rack := div .Size 16}}
    - {name: r{{$rack}}, count: 16, labels: {fabric: fast, rack: r{{$rack}}}, resources: {cpu: 8, memory: 64Gi}}
{{- end}}
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: racks}, spec: {levels: [{nodeLabel: rack}, {nodeLabel: kubernetes.io/hostname}]}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: fast}, spec: {nodeLabels: {fabric: fast}, topologyName: racks}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q}, spec: {clusterQueue: q}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q}, spec: {namespaceSelector: {},
          resourceGroups: [{coveredResources: [cpu], flavors: [{name: fast, resources: [{name: cpu, nominalQuota: {{mul .Size 8}}}]}]}]}}
  - arrivals:
      name: gang
      count: {{.Size}}
      runtime: {uniform: [30m, 90m]}
      apply: {apiVersion: batch/v1, kind: Job, metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q}}, spec: {parallelism: 6, completions: 6,
        template: {metadata: {annotations: {kueue.x-k8s.io/podset-required-topology: rack}},
          spec: {restartPolicy: Never, containers: [{name: c, image: pause, resources: {requests: {cpu: 4}}}]}}}}
  - await: gang
  - expect: jobs.all(j, jobs[j].status == 'Complete') && queues.q.waitMax > duration('1h')
