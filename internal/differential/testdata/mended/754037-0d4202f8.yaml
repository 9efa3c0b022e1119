seed: 754037
parts: [Kueue's provisioning, RayJob, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 21, memory: 98Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 26, memory: 93Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 20, memory: 92Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, managedResources: [memory]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w0 suspend status=Suspended
      + Workload rayjob/w0 flavors=[any] pods=[1 2] conditions=[QuotaReserved] checks=[nodes:Pending]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 200Gi}}}]}}}]}}]'
    then: |
      + RayCluster w1 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, activeDeadlineSeconds: 7, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      + Job w3 parallelism=3 failed=3 conditions=[Failed:DeadlineExceeded]
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Failed] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w4, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: InteractiveMode, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w4}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w4}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 200Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] pending=1 conditions=[Active:Ready]
      + RayJob w4 suspend status=Suspended
      + Workload rayjob/w4 conditions=[!QuotaReserved:Pending]
  - do: 'fail: {selector: app=w0, count: 1, reason: OOMKilled}'
