{{/* Size seconds in which nothing is asked of two autoscalers, a queued RayJob that runs, a RayService and a Pending pod. */}}
environment:
  nodePools: [{name: node, count: 2, min: 2, max: 4, autoscale: true, resources: {cpu: 16, memory: 64Gi}}]
steps:
  - apply:
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}
      - {apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q}, spec: {clusterQueue: q}}
      - apiVersion: kueue.x-k8s.io/v1beta2
        kind: ClusterQueue
        metadata: {name: q}
        spec:
          namespaceSelector: {}
          resourceGroups: [{coveredResources: [cpu, memory], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 9}, {name: memory, nominalQuota: 99Gi}]}]}]
      - apiVersion: ray.io/v1
        kind: RayJob
        metadata: {name: job, labels: {kueue.x-k8s.io/queue-name: q}}
        spec:
          shutdownAfterJobFinishes: true
          rayClusterSpec:
            headGroupSpec: {rayStartParams: {}, template: &pod {spec: {containers: [{name: ray, image: "rayproject/ray:2.52.1", resources: {limits: {cpu: 1, memory: 4Gi}}}]}}}
      - apiVersion: ray.io/v1
        kind: RayService
        metadata: {name: web}
        spec:
          serveConfigV2: "applications: [{name: app, import_path: 'app:app', deployments: [{name: D, autoscaling_config: {max_replicas: 3}}]}]"
          rayClusterConfig:
            enableInTreeAutoscaling: true
            headGroupSpec: {rayStartParams: {}, template: *pod}
            workerGroupSpecs: [{groupName: w, rayStartParams: {}, minReplicas: 1, maxReplicas: 3, template: *pod}]
      - {apiVersion: v1, kind: Pod, metadata: {name: too-large}, spec: {containers: [{name: c, image: pause, resources: {requests: {cpu: 99}}}]}}
  - expect: {that: "services['web'].ready && jobs['job'].status == 'Running'", within: 1h}
  - wait: {{.Size}}s
