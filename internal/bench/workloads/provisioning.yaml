# tenfold 200: Queued Jobs that come within an hour, each with a ProvisioningRequest for two nodes
environment:
  nodePools: [{name: gpu, autoscale: true, max: {{mul .Size 2}}, resources: {cpu: 8, memory: 32Gi, nvidia.com/gpu: 1}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q}, spec: {clusterQueue: q}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ProvisioningRequestConfig
        metadata: {name: nodes}
        spec: {provisioningClassName: best-effort-atomic-scale-up.autoscaling.x-k8s.io, managedResources: [nvidia.com/gpu]}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: AdmissionCheck
        metadata: {name: nodes}
        spec:
          controllerName: kueue.x-k8s.io/provisioning-request
          parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: q}
        spec:
          namespaceSelector: {}
          admissionChecksStrategy: {admissionChecks: [{name: nodes}]}
          resourceGroups:
            - coveredResources: [nvidia.com/gpu]
              flavors: [{name: any, resources: [{name: nvidia.com/gpu, nominalQuota: {{mul .Size 2}}}]}]
  - arrivals:
      name: stream
      count: {{.Size}}
      every: {exponential: {{div 3600000 .Size}}ms}
      runtime: {uniform: [20m, 40m]}
      apply:
        apiVersion: batch/v1
        kind: Job
        metadata: {name: j, labels: {kueue.x-k8s.io/queue-name: q}}
        spec:
          parallelism: 2
          completions: 2
          template: {spec: {restartPolicy: Never, containers: [{name: c, image: fit, resources: {limits: {nvidia.com/gpu: 1}}}]}}
  - await: stream
  - expect: size(jobs) == {{.Size}} && jobs.all(j, jobs[j].status == 'Complete')
  - expect: {that: size(nodes) == 0, within: 24h}
