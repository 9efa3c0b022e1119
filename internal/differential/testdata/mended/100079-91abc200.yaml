seed: 100079
parts: [coscheduling, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, coscheduling: {permitWaitingTime: 5s}, kuberay: {batchScheduler: scheduler-plugins}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 13Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 8, memory: 31Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 4, memory: 19Gi, nvidia.com/gpu: 2}}]}'
steps:
  - then: |
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {schedulerName: scheduler-plugins-scheduler, containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, nvidia.com/gpu: 1}}}]}}}]}}]'
    then: |
      + Pod raycluster/w1/headgroup Running on=b-0 ready
      + Pod raycluster/w1/w Pending Unschedulable
      + Pod raycluster/w1/w Running on=gpu-0 ready
      + Pod raycluster/w1/w Running on=gpu-0 ready
      + RayCluster w1 replicas=[w:3] desired=3 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady !RayClusterProvisioned:RayClusterPodsProvisioning]
  - do: 'patch: {kind: RayCluster, name: w1, set: {spec.workerGroupSpecs.w.template.spec.containers.c.resources.limits.cpu: 1500m}}'
