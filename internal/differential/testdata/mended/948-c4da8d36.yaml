seed: 948
parts: [RayService, Volcano]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kuberay: {batchScheduler: volcano}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 5, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 6, memory: 31Gi}}]}'
objects:
  - '{apiVersion: scheduling.volcano.sh/v1beta1, kind: Queue, metadata: {name: red}, spec: {weight: 2}}'
steps:
  - then: |
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w0, labels: {volcano.sh/queue-name: red}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, upgradeStrategy: {type: NewClusterWithIncrementalUpgrade, clusterUpgradeOptions: {gatewayClassName: any, intervalSeconds: 1, stepSizePercent: 50, maxSurgePercent: 100}}, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {schedulerName: volcano, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}], enableInTreeAutoscaling: true, autoscalerOptions: {env: [{name: AUTOSCALER_UPDATE_INTERVAL_S, value: ''9999999''}]}}}}]'
    then: |
      + Pod rayservice/w0/headgroup Running on=a-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + Pod rayservice/w0/w Running on=b-0 ready
      + PodGroup rayservice/w0 minMember=1 minResources=[cpu:2 memory:2.147483648e+09] phase=Running
      + RayCluster rayservice/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
  - do: 'patch: {kind: Queue, name: red, set: {spec.capability: {cpu: 5}}}'
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod rayservice/w0/headgroup Running on=a-0 ready
      - RayCluster rayservice/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - RayService w0 active=[cluster one:RUNNING capacity:100 traffic:100] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
      + Pod rayservice/w0/headgroup Pending Unschedulable
      + RayCluster rayservice/w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[!HeadPodReady:Unknown RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayService w0 active=[cluster capacity:100 traffic:100] endpoints=2 conditions=[Ready:NonZeroServeEndpoints !UpgradeInProgress:NoPendingCluster]
