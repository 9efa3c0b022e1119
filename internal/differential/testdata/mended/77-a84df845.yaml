seed: 77
parts: [RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 7, memory: 31Gi}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 100}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, numOfHosts: 2, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {idleTimeoutSeconds: 86400}}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=b-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + RayCluster rayservice/w0 replicas=[w:2] state=ready desired=4 ready=4 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=4 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
