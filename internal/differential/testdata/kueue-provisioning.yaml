seed: 741037
parts: [Kueue's provisioning, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 20, memory: 94Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 25, memory: 92Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory]}}'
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
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + ProvisioningRequest job/w0 pods=[3] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w1 suspend parallelism=3
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5.5] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + ProvisioningRequest job/w2 pods=[2] provisioned
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Job w0 parallelism=3 active=3 ready=3
      + Job w0 parallelism=3 active=3 ready=3 failed=1
  - do: 'complete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5.5] conditions=[Active:Ready]
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=b-0 ready
      - ProvisioningRequest job/w2 pods=[2] provisioned
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w2 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=a-0
      + Pod job/w2 Succeeded on=b-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] checks=[nodes:Ready]
---
seed: 741032
parts: [Kueue's provisioning, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 99Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 26, memory: 99Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 10}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 0, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Pod job/w0 Running on=b-0 ready
      + ProvisioningRequest job/w0 pods=[3] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:9] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + ProvisioningRequest job/w1 pods=[3] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:9] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:9] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=2
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'patch: {kind: Job, name: w1, set: {spec.parallelism: 2}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:9] pending=1 conditions=[Active:Ready]
      - Job w1 parallelism=3 active=3 ready=3
      - Job w2 suspend parallelism=2
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=a-0 ready
      - ProvisioningRequest job/w1 pods=[3] provisioned
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
      - Workload job/w2 conditions=[!QuotaReserved:Pending]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + ProvisioningRequest job/w1 pods=[2] provisioned
      + ProvisioningRequest job/w2 pods=[2] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'patch: {kind: Job, name: w2, set: {spec.parallelism: 3}}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=a-0 ready
      - ProvisioningRequest job/w2 pods=[2] provisioned
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:8] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=3
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
---
seed: 741009
parts: [Kueue's provisioning, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 97Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 26, memory: 94Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 94Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {zone: east}, topologyName: hosts}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 6}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, activeDeadlineSeconds: 7, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed] domains=[[{[gpu-0] 2}]] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 2}}]'
    then: |
      + Job w1 suspend parallelism=2
      + ProvisioningRequest job/w1 pods=[2]
      + Workload job/w1 flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Pending]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=gpu-0 ready
      + Pod job/w2 Running on=gpu-0 ready
      + ProvisioningRequest job/w2 pods=[2] provisioned
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[gpu-0] 2}]] checks=[nodes:Ready]
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      - Job w2 parallelism=2 active=2 ready=2
      - Pod job/w2 Running on=gpu-0 ready
      - Pod job/w2 Running on=gpu-0 ready
      - ProvisioningRequest job/w2 pods=[2] provisioned
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[gpu-0] 2}]] checks=[nodes:Ready]
      + ClusterQueue q1 conditions=[Active:Ready]
  - do: 'patch: {kind: ClusterQueue, name: q1, set: {spec.stopPolicy: Hold}}'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      - Workload job/w1 flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Pending]
      + ClusterQueue q1 pending=1 conditions=[!Active:Stopped]
      + Workload job/w1 conditions=[!QuotaReserved:Inadmissible]
---
seed: 741056
parts: [Kueue's provisioning, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 27, memory: 91Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 23, memory: 95Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 11}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + ProvisioningRequest job/w0 pods=[3] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
      + ProvisioningRequest job/w1 pods=[1] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      - Job w0 parallelism=3 active=3 ready=3
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - ProvisioningRequest job/w0 pods=[3] provisioned
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
  - do: 'fail: {selector: app=w1, count: 1, exitCode: 1}'
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      + Pod raycluster/w2/headgroup Running on=a-0 ready
      + Pod raycluster/w2/w Running on=a-0 ready
      + Pod raycluster/w2/w Running on=b-0 ready
      + RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
  - do: 'delete: {kind: Pod, selector: app=w1, count: 1}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      + Job w1 parallelism=1 active=1 ready=1 failed=1
  - do: 'delete: {kind: RayCluster, name: w2}'
    then: |
      - Pod raycluster/w2/headgroup Running on=a-0 ready
      - Pod raycluster/w2/w Running on=a-0 ready
      - Pod raycluster/w2/w Running on=b-0 ready
      - RayCluster w2 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
---
seed: 741027
parts: [Kueue's provisioning, RayJob, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 20, memory: 92Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 21, memory: 97Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 10}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {submissionMode: HTTPMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 200Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}}]'
    then: |
      + RayJob w0 suspend status=Suspended
      + Workload rayjob/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + ProvisioningRequest job/w1 pods=[2] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + ProvisioningRequest job/w2 pods=[1] provisioned
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'complete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      - Job w2 parallelism=1 active=1 ready=1
      - Pod job/w2 Running on=b-0 ready
      - ProvisioningRequest job/w2 pods=[1] provisioned
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
---
seed: 741006
parts: [Kueue's provisioning, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 22, memory: 95Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 21, memory: 94Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 27, memory: 90Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 200Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w0 suspend parallelism=1
      + Workload job/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=gpu-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=gpu-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w3 parallelism=1 active=1 ready=1
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
---
seed: 741004
parts: [Kueue's provisioning, Deployment, Job, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 93Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 20, memory: 99Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 10}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w0}, spec: {replicas: 2, selector: {matchLabels: {app: w0}}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w0 replicas=2 ready=2
      + Pod deployment/w0 Running on=a-0 ready
      + Pod deployment/w0 Running on=b-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 0, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w3, labels: {app: w3}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w3 Running on=a-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w4, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w4}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:10] conditions=[Active:Ready]
      + Job w4 parallelism=3 active=3 ready=3
      + Pod job/w4 Running on=a-0 ready
      + Pod job/w4 Running on=b-0 ready
      + Pod job/w4 Running on=b-0 ready
      + Workload job/w4 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
---
seed: 741045
parts: [Kueue's provisioning, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 98Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 27, memory: 94Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Pod job/w2 Running on=b-0 ready
      + ProvisioningRequest job/w2 pods=[3] provisioned
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] conditions=[Active:Ready]
      - Job w0 parallelism=2 active=2 ready=2
      - Pod job/w0 Running on=a-0 ready
      - Pod job/w0 Running on=b-0 ready
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:2.5] conditions=[Active:Ready]
  - do: 'delete: {kind: Pod, selector: app=w2, count: 1}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      + Job w2 parallelism=3 active=3 ready=3 failed=1
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:2.5] conditions=[Active:Ready]
      - Job w1 parallelism=2 active=2 ready=2
      - Pod job/w1 Running on=a-0 ready
      - Pod job/w1 Running on=b-0 ready
      - Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7.5] conditions=[Active:Ready]
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=a-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
---
seed: 741050
parts: [Kueue's provisioning, Job, RayJob, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 20, memory: 99Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 27, memory: 93Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 96Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:0.5] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=gpu-0 ready
      + ProvisioningRequest job/w0 pods=[1] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s, raysim/outcome: failed}}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 200Gi}}}]}}}]}}}]'
    then: |
      + RayJob w1 suspend status=Suspended
      + Workload rayjob/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w2, labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}]'
    then: |
      + Pod w2 Running on=b-0 ready
  - do: 'patch: {kind: LocalQueue, name: q1, set: {spec.stopPolicy: HoldAndDrain}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:0.5] conditions=[Active:Ready]
      - Job w0 parallelism=1 active=1 ready=1
      - Pod job/w0 Running on=gpu-0 ready
      - ProvisioningRequest job/w0 pods=[1] provisioned
      - Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
      - Workload rayjob/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
      + ClusterQueue q1 conditions=[Active:Ready]
      + Job w0 suspend parallelism=1
      + Workload job/w0 holds=[Evicted] conditions=[!QuotaReserved:Inadmissible Evicted:LocalQueueStopped]
      + Workload rayjob/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Inadmissible Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      + refused
  - do: 'delete: {kind: Job, name: w0}'
    then: |
      - Job w0 suspend parallelism=1
      - Workload job/w0 holds=[Evicted] conditions=[!QuotaReserved:Inadmissible Evicted:LocalQueueStopped]
      - refused
---
seed: 741051
parts: [Kueue's provisioning, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 24, memory: 92Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 25, memory: 91Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, managedResources: [memory]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] conditions=[Active:Ready]
      + Pod raycluster/w1/headgroup Running on=a-0 ready
      + Pod raycluster/w1/w Running on=a-0 ready
      + Pod raycluster/w1/w Running on=b-0 ready
      + RayCluster w1 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w1 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + Job w2 parallelism=1 active=1 ready=1
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] conditions=[Active:Ready]
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - RayCluster w0 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
  - do: 'complete: {kind: Job, name: w2}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      - Job w2 parallelism=1 active=1 ready=1
      - Pod job/w2 Running on=b-0 ready
      - Workload job/w2 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w2 Succeeded on=b-0
      + Workload job/w2 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] checks=[nodes:Ready]
---
seed: 741067
parts: [Kueue's provisioning, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 96Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 21, memory: 92Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 12}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 200Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}]'
    then: |
      + RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 4}}]'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'patch: {kind: RayCluster, name: w0, set: {spec.workerGroupSpecs.w.replicas: 1}}'
  - do: 'delete: {kind: RayCluster, name: w0}'
    then: |
      - RayCluster w0 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      - Workload raycluster/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'delete: {kind: Pod, selector: app=w2, count: 1}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      + Job w2 parallelism=3 active=3 ready=3 failed=1
---
seed: 741025
parts: [Kueue's provisioning, Job, Pod, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 25, memory: 91Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 24, memory: 95Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {zone: east}, topologyName: hosts}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=a-0 ready
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[a-0] 1}]] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w2, labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}]'
    then: |
      + Pod w2 Running on=b-0 ready
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 2Gi}}}]}}}]}}]'
    then: |
      + RayCluster w3 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w3 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
---
seed: 741063
parts: [Kueue's provisioning, RayJob, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 97Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 20, memory: 93Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 11}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w0 suspend status=Suspended
      + Workload rayjob/w0 flavors=[any] pods=[1 0 1] conditions=[QuotaReserved] checks=[nodes:Pending]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=a-0 ready
      + ProvisioningRequest job/w1 pods=[1] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'complete: {kind: Job, name: w1, outcome: failed}'
    then: |
      - Job w1 parallelism=1 active=1 ready=1
      + Job w1 parallelism=1 active=1 ready=1 failed=1
      + Pod job/w1 Failed on=a-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 3, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}]}}]'
    then: |
      + RayCluster w2 suspend replicas=[w:3] state=suspended desired=3 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
---
seed: 741041
parts: [Kueue's provisioning, Job, RayJob, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 94Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 23, memory: 91Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 90Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 6}]}]}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Job w0 parallelism=1 active=1 ready=1
      + Pod job/w0 Running on=gpu-0 ready
      + ProvisioningRequest job/w0 pods=[1] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w1 suspend status=Suspended
      + Workload rayjob/w1 flavors=[any] pods=[1 0] conditions=[QuotaReserved] checks=[nodes:Pending]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 1, selector: {matchLabels: {app: w2}}, strategy: {type: Recreate}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 200Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=1
      + Pod deployment/w2 Pending Unschedulable
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 3, backoffLimit: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + Job w3 parallelism=3 active=3 ready=3
      + Pod job/w3 Running on=a-0 ready
      + Pod job/w3 Running on=a-0 ready
      + Pod job/w3 Running on=b-0 ready
      + ProvisioningRequest job/w3 pods=[3] provisioned
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
---
seed: 741070
parts: [Kueue's provisioning, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 21, memory: 91Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 23, memory: 95Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 10}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 parallelism=3 succeeded=3 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=a-0
      + Pod job/w0 Succeeded on=b-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[3] conditions=[QuotaReserved Finished:Succeeded] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent, kueue.x-k8s.io/max-exec-time-seconds: ''10''}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w1 suspend parallelism=1
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToMaximumExecutionTimeExceeded]
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
    then: |
      - Pod job/w0 Succeeded on=a-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w2 suspend parallelism=2
      + Workload job/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w3}, spec: {replicas: 3, selector: {matchLabels: {app: w3}}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}}}]'
    then: |
      + Deployment w3 replicas=3 ready=3
      + Pod deployment/w3 Running on=a-0 ready
      + Pod deployment/w3 Running on=b-0 ready
      + Pod deployment/w3 Running on=b-0 ready
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
  - do: 'patch: {kind: Deployment, name: w3, set: {spec.template.spec.containers.c.resources.limits.cpu: 750m}}'
    then: |
      - Pod deployment/w3 Running on=b-0 ready
      + Pod deployment/w3 Running on=a-0 ready
---
seed: 741039
parts: [Kueue's provisioning, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 20, memory: 97Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 25, memory: 95Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 24, memory: 92Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + Job w0 suspend parallelism=3
      + Workload job/w0 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 pending=1 conditions=[Active:Ready]
      + ClusterQueue q1 pending=2 conditions=[Active:Ready]
      + Job w1 suspend parallelism=2
      + Workload job/w1
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 pending=2 conditions=[Active:Ready]
      + ClusterQueue q1 pending=3 conditions=[Active:Ready]
      + Job w2 suspend parallelism=3
      + Workload job/w2
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: K8sJobMode, entrypoint: x, shutdownAfterJobFinishes: true, ttlSecondsAfterFinished: 3, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 0, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1, memory: 5Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 pending=3 conditions=[Active:Ready]
      + ClusterQueue q1 pending=4 conditions=[Active:Ready]
      + RayJob w3 suspend status=Suspended
      + Workload rayjob/w3
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - ClusterQueue q1 pending=4 conditions=[Active:Ready]
      - Job w1 suspend parallelism=2
      - Workload job/w1
      + ClusterQueue q1 pending=3 conditions=[Active:Ready]
---
seed: 741034
parts: [Kueue's provisioning, Job, RayJob, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 94Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 25, memory: 93Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 22, memory: 91Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 6}]}]}], queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 1}}]'
    then: |
      + Job w0 parallelism=1 succeeded=1 conditions=[Complete:CompletionsReached]
      + Pod job/w0 Succeeded on=b-0
      + Workload job/w0 holds=[Admitted Finished] flavors=[any] pods=[1] conditions=[QuotaReserved Finished:Succeeded] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: HTTPMode, entrypoint: x, backoffLimit: 1, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + Pod rayjob/w1/headgroup Running on=b-0 ready
      + Pod rayjob/w1/w Running on=gpu-0 ready
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Running entrypoint=RUNNING
      + Workload rayjob/w1 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 0, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:2] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w3}, spec: {replicas: 2, selector: {matchLabels: {app: w3}}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}}}]'
    then: |
      + Deployment w3 replicas=2 ready=2
      + Pod deployment/w3 Running on=a-0 ready
      + Pod deployment/w3 Running on=gpu-0 ready
---
seed: 741060
parts: [Kueue's provisioning, RayCluster, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 98Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 27, memory: 99Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 8}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 2, minReplicas: 1, maxReplicas: 3, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=b-0 ready
      + ProvisioningRequest raycluster/w0 pods=[1 2] provisioned
      + RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      + Job w1 parallelism=2 active=2 ready=2
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=a-0 ready
      + ProvisioningRequest job/w1 pods=[2] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2}, spec: {parallelism: 3, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      + Job w2 parallelism=3 active=3 ready=3
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
  - do: 'patch: {kind: Workload, name: w0, set: {spec.active: false}}'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:7] conditions=[Active:Ready]
      - Pod raycluster/w0/headgroup Running on=b-0 ready
      - Pod raycluster/w0/w Running on=a-0 ready
      - Pod raycluster/w0/w Running on=b-0 ready
      - ProvisioningRequest raycluster/w0 pods=[1 2] provisioned
      - RayCluster w0 replicas=[w:2] state=ready desired=2 ready=2 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      - Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 2] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + RayCluster w0 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:Deactivated]
  - do: 'delete: {kind: Job, name: w2}'
    then: |
      - Job w2 parallelism=3 active=3 ready=3
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=a-0 ready
      - Pod job/w2 Running on=b-0 ready
  - do: 'delete: {kind: Pod, selector: app=w0, count: 1}'
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 2}}]'
    then: |
      + Job w3 parallelism=2 succeeded=2 conditions=[Complete:CompletionsReached]
      + Pod job/w3 Succeeded on=b-0
      + Pod job/w3 Succeeded on=b-0
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Succeeded] checks=[nodes:Ready]
---
seed: 741038
parts: [Kueue's provisioning, RayCluster, Job, RayJob]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 91Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 24, memory: 96Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 22, memory: 99Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 11}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {upgradeStrategy: {type: Recreate}, headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}, workerGroupSpecs: [{replicas: 3, minReplicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m}}}]}}}]}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:3.5] conditions=[Active:Ready]
      + Pod raycluster/w0/headgroup Running on=b-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=a-0 ready
      + Pod raycluster/w0/w Running on=gpu-0 ready
      + ProvisioningRequest raycluster/w0 pods=[4] provisioned
      + RayCluster w0 replicas=[w:3] state=ready desired=3 ready=3 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + Workload raycluster/w0 holds=[Admitted] flavors=[any] pods=[1 3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 0, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 200Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=3
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'delete: {kind: Job, name: w1}'
    then: |
      - Job w1 suspend parallelism=3
      - Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: SidecarMode, entrypoint: x, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w2 suspend status=Suspended
      + Workload rayjob/w2 flavors=[any] pods=[1 1] conditions=[QuotaReserved] checks=[nodes:Pending]
---
seed: 741010
parts: [Kueue's provisioning, RayJob, Job, Pod]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 27, memory: 94Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 20, memory: 97Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 12}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}, annotations: {raysim/runtime: 2s}}, spec: {submissionMode: K8sJobMode, activeDeadlineSeconds: 20, entrypoint: x, backoffLimit: 1, submitterConfig: {backoffLimit: 0}, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 2, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w0}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}}]'
    then: |
      + RayJob w0 suspend status=Suspended
      + Workload rayjob/w0 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w1 suspend parallelism=3
      + Workload job/w1 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: v1, kind: Pod, metadata: {name: w2, labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}]'
    then: |
      + Pod w2 Running on=a-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w3 parallelism=2 active=2 ready=2
      + Pod job/w3 Running on=b-0 ready
      + Pod job/w3 Running on=b-0 ready
      + Workload job/w3 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'delete: {kind: Pod, name: w2}'
    then: |
      - Pod w2 Running on=a-0 ready
---
seed: 741030
parts: [Kueue's provisioning, Job]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 25, memory: 94Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 25, memory: 93Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 96Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, managedResources: [memory], podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: Topology, metadata: {name: hosts}, spec: {levels: [{nodeLabel: kubernetes.io/hostname}]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}, spec: {nodeLabels: {zone: east}, topologyName: hosts}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 6}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=gpu-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + ProvisioningRequest job/w0 pods=[2] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] domains=[[{[gpu-0] 2}]] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=gpu-0 ready
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] domains=[[{[gpu-0] 1}]] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}, annotations: {raysim/runtime: 2s}}, spec: {parallelism: 1, ttlSecondsAfterFinished: 2, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 4}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + Job w2 suspend parallelism=1
      + Workload job/w2 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:6] pending=2 conditions=[Active:Ready]
      + Job w3 suspend parallelism=1
      + Workload job/w3 conditions=[!QuotaReserved:Pending]
---
seed: 741028
parts: [Kueue's provisioning, Job, RayJob, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 26, memory: 90Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 24, memory: 98Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 21, memory: 97Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}, managedResources: [memory]}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 9}]}]}], preemption: {withinClusterQueue: LowerPriority}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w0 suspend parallelism=2
      + ProvisioningRequest job/w0 pods=[2]
      + Workload job/w0 flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Pending]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayJob, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {submissionMode: InteractiveMode, shutdownAfterJobFinishes: true, rayClusterSpec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w1}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Pod rayjob/w1/headgroup Running on=a-0 ready
      + Pod rayjob/w1/w Running on=b-0 ready
      + ProvisioningRequest rayjob/w1 pods=[1] provisioned
      + RayCluster rayjob/w1 replicas=[w:1] state=ready desired=1 ready=1 conditions=[HeadPodReady:HeadPodRunningAndReady RayClusterProvisioned:AllPodRunningAndReadyFirstTime]
      + RayJob w1 status=Waiting
      + Workload rayjob/w1 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 200Gi}}}]}}, completions: 1}}]'
    then: |
      + Job w2 suspend parallelism=1
      + ProvisioningRequest job/w2 pods=[1]
      + Workload job/w2 flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Pending]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w3}, spec: {replicas: 4, selector: {matchLabels: {app: w3}}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}}}]'
    then: |
      + Deployment w3 replicas=4 ready=4
      + Pod deployment/w3 Running on=a-0 ready
      + Pod deployment/w3 Running on=b-0 ready
      + Pod deployment/w3 Running on=gpu-0 ready
      + Pod deployment/w3 Running on=gpu-0 ready
  - do: 'patch: {kind: Workload, name: w1, set: {spec.active: false}}'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      - ProvisioningRequest rayjob/w1 pods=[1] provisioned
      - RayJob w1 status=Waiting
      - Workload rayjob/w1 holds=[Admitted] flavors=[any] pods=[1 1] conditions=[QuotaReserved] checks=[nodes:Ready]
      + ClusterQueue q1 conditions=[Active:Ready]
      + RayJob w1 suspend status=Waiting
      + Workload rayjob/w1 holds=[Admitted Evicted] flavors=[any] pods=[1 1] inactive conditions=[QuotaReserved Evicted:Deactivated] checks=[nodes:Pending]
---
seed: 741013
parts: [Kueue's provisioning, Job, RayService]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 23, memory: 91Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 25, memory: 99Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 1, backoffBaseSeconds: 2}, podSetMergePolicy: IdenticalWorkloadSchedulingRequirements}}'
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
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + Job w0 parallelism=3 active=3 ready=3
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + ProvisioningRequest job/w0 pods=[3] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 3, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:4.5] conditions=[Active:Ready]
      + Job w1 parallelism=3 active=3 ready=3
      + Pod job/w1 Running on=a-0 ready
      + Pod job/w1 Running on=b-0 ready
      + Pod job/w1 Running on=b-0 ready
      + ProvisioningRequest job/w1 pods=[3] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[3] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w2}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=2 usage=[any/cpu:4.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + Job w2 parallelism=2 active=2 ready=2
      + Pod job/w2 Running on=a-0 ready
      + Pod job/w2 Running on=b-0 ready
      + ProvisioningRequest job/w2 pods=[2] provisioned
      + Workload job/w2 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayService, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {serveConfigV2: "applications: [{name: one, import_path: ''a:b'', deployments: [{name: d, ray_actor_options: {num_cpus: 0}}]}]", rayClusterDeletionDelaySeconds: 2, excludeHeadPodFromServeSvc: true, rayClusterConfig: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 2, maxReplicas: 4, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w3}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 2, memory: 200Gi}}}]}}}]}}}]'
    then: |
      - ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=3 usage=[any/cpu:6.5] pending=1 conditions=[Active:Ready]
      + RayCluster rayservice/w3 suspend replicas=[w:2] state=suspended desired=2 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + RayService w3 pending=[cluster] conditions=[!Ready:Initializing !UpgradeInProgress:Initializing]
      + Workload rayservice/w3 conditions=[!QuotaReserved:Pending]
---
seed: 741049
parts: [Kueue's provisioning, Job, RayCluster]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 25, memory: 96Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 26, memory: 92Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 24, memory: 98Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: queued-provisioning.gke.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 9}]}]}], preemption: {withinClusterQueue: LowerPriority}, queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 500m, memory: 2Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=gpu-0 ready
      + ProvisioningRequest job/w0 pods=[2] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 0, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 1}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:1] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=2 usage=[any/cpu:3] conditions=[Active:Ready]
      + Job w1 parallelism=1 active=1 ready=1
      + Pod job/w1 Running on=b-0 ready
      + ProvisioningRequest job/w1 pods=[1] provisioned
      + Workload job/w1 holds=[Admitted] flavors=[any] pods=[1] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: ray.io/v1, kind: RayCluster, metadata: {name: w2, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/priority-class: urgent}}, spec: {headGroupSpec: {rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}, workerGroupSpecs: [{replicas: 1, groupName: w, rayStartParams: {}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: ''ray:2.52.1'', resources: {limits: {cpu: 1}}}]}}}]}}]'
    then: |
      + RayCluster w2 suspend replicas=[w:1] state=suspended desired=1 conditions=[!HeadPodReady:HeadPodNotFound !RayClusterProvisioned:RayClusterPodsProvisioning RayClusterSuspended]
      + Workload raycluster/w2 holds=[Evicted] inactive conditions=[!QuotaReserved:Pending Evicted:DeactivatedDueToAdmissionCheck]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, backoffLimit: 1, activeDeadlineSeconds: 7, podReplacementPolicy: Failed, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 1, memory: 5Gi}}}]}}, completions: 3}}]'
    then: |
      + Job w3 parallelism=2 failed=2 conditions=[Failed:DeadlineExceeded]
      + Workload job/w3 holds=[Admitted Finished] flavors=[any] pods=[2] conditions=[QuotaReserved Finished:Failed] checks=[nodes:Ready]
  - do: 'fail: {head: w2}'
---
seed: 741052
parts: [Kueue's provisioning, Job, Deployment]
environment: '{timing: {instant: true, apiCall: {lognormal: {median: 15ms, p95: 100ms}}, watch: {lognormal: {median: 10ms, p95: 200ms}}, containerStart: {lognormal: {median: 50ms, p95: 400ms}}, podStop: {lognormal: {median: 80ms, p95: 500ms}}}, kueue: {resources: {excludeResourcePrefixes: [memory, nvidia.com]}}, nodePools: [{name: a, count: 1, labels: {zone: east}, resources: {cpu: 27, memory: 98Gi}}, {name: b, count: 1, labels: {zone: west}, resources: {cpu: 26, memory: 93Gi}}, {name: gpu, count: 1, labels: {zone: east}, resources: {cpu: 22, memory: 99Gi}}]}'
objects:
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ProvisioningRequestConfig, metadata: {name: nodes}, spec: {provisioningClassName: check-capacity.autoscaling.x-k8s.io, retryStrategy: {backoffLimitCount: 0, backoffBaseSeconds: 2}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: AdmissionCheck, metadata: {name: nodes}, spec: {controllerName: kueue.x-k8s.io/provisioning-request, parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: nodes}}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: q1}, spec: {admissionChecksStrategy: {admissionChecks: [{name: nodes}]}, namespaceSelector: {}, resourceGroups: [{coveredResources: [cpu], flavors: [{name: any, resources: [{name: cpu, nominalQuota: 5}]}]}], preemption: {withinClusterQueue: LowerPriority}, queueingStrategy: StrictFIFO}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: LocalQueue, metadata: {name: q1}, spec: {clusterQueue: q1}}'
  - '{apiVersion: kueue.x-k8s.io/v1beta2, kind: WorkloadPriorityClass, metadata: {name: urgent}, value: 200}'
steps:
  - then: |
      + ClusterQueue q1 conditions=[Active:Ready]
      + Node a-0
      + Node b-0
      + Node gpu-0
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w0, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 2, template: {metadata: {labels: {app: w0}}, spec: {restartPolicy: OnFailure, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + Job w0 parallelism=2 active=2 ready=2
      + Pod job/w0 Running on=a-0 ready
      + Pod job/w0 Running on=b-0 ready
      + ProvisioningRequest job/w0 pods=[2] provisioned
      + Workload job/w0 holds=[Admitted] flavors=[any] pods=[2] conditions=[QuotaReserved] checks=[nodes:Ready]
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w1, labels: {kueue.x-k8s.io/queue-name: q1, kueue.x-k8s.io/max-exec-time-seconds: ''10''}, annotations: {kueue.x-k8s.io/job-min-parallelism: ''1''}}, spec: {parallelism: 3, template: {metadata: {labels: {app: w1}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 200Gi}}}]}}, completions: 3}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] pending=1 conditions=[Active:Ready]
      + Job w1 suspend parallelism=3
      + Workload job/w1 conditions=[!QuotaReserved:Pending]
  - do: 'apply: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: w2}, spec: {replicas: 3, selector: {matchLabels: {app: w2}}, strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}, template: {metadata: {labels: {app: w2}}, spec: {containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 2Gi}}}]}}}}]'
    then: |
      + Deployment w2 replicas=3 ready=3
      + Pod deployment/w2 Running on=a-0 ready
      + Pod deployment/w2 Running on=b-0 ready
      + Pod deployment/w2 Running on=gpu-0 ready
  - do: 'apply: [{apiVersion: batch/v1, kind: Job, metadata: {name: w3, labels: {kueue.x-k8s.io/queue-name: q1}}, spec: {parallelism: 1, backoffLimit: 1, template: {metadata: {labels: {app: w3}}, spec: {restartPolicy: Never, containers: [{name: c, image: busybox, resources: {limits: {cpu: 2, memory: 5Gi}}}]}}, completions: 2}}]'
    then: |
      - ClusterQueue q1 admitted=1 usage=[any/cpu:4] pending=1 conditions=[Active:Ready]
      + ClusterQueue q1 admitted=1 usage=[any/cpu:4] pending=2 conditions=[Active:Ready]
      + Job w3 suspend parallelism=1
      + Workload job/w3
  - do: 'patch: {kind: Deployment, name: w2, set: {spec.template.spec.containers.c.resources.limits.cpu: 20}}'
  - do: 'patch: {kind: Deployment, name: w2, set: {spec.replicas: 3}}'
  - do: 'patch: {kind: Deployment, name: w2, set: {spec.template.spec.containers.c.resources.limits.cpu: 750m}}'
