# One valid object of each custom kind, with its modelled fields set. The test spoils them one by one.
- apiVersion: ray.io/v1
  kind: RayCluster
  metadata: {name: c}
  spec:
    managedBy: ray.io/kuberay-operator
    upgradeStrategy: {type: Recreate}
    authOptions: {mode: token}
    enableInTreeAutoscaling: true
    autoscalerOptions: {version: v2, upscalingMode: Default, idleTimeoutSeconds: 60}
    headGroupSpec: &head
      template: &pod
        spec:
          initContainers: [{name: first, image: ray}]
          containers:
            - {name: ray, image: ray, env: [{name: A, value: b}], ports: [{containerPort: 80}], volumeMounts: [{name: v, mountPath: /v}]}
          volumes: [{name: v, emptyDir: {}}]
    workerGroupSpecs:
      - {groupName: w, replicas: 1, minReplicas: 1, maxReplicas: 2, idleTimeoutSeconds: 60, template: *pod}
- apiVersion: ray.io/v1
  kind: RayJob
  metadata: {name: j}
  spec:
    activeDeadlineSeconds: 60
    preRunningDeadlineSeconds: 60
    backoffLimit: 1
    submissionMode: K8sJobMode
    submitterConfig: {backoffLimit: 1}
    ttlSecondsAfterFinished: 1
    deletionStrategy:
      deletionRules: [{policy: DeleteCluster, condition: {jobStatus: FAILED, ttlSeconds: 1}}]
    rayClusterSpec: {headGroupSpec: *head}
- apiVersion: ray.io/v1
  kind: RayJob
  metadata: {name: by-deployment-status}
  spec:
    deletionStrategy:
      deletionRules: [{policy: DeleteSelf, condition: {jobDeploymentStatus: Failed}}]
- apiVersion: ray.io/v1
  kind: RayJob
  metadata: {name: legacy}
  spec:
    deletionStrategy: {onSuccess: {policy: DeleteSelf}, onFailure: {policy: DeleteNone}}
- apiVersion: ray.io/v1
  kind: RayService
  metadata: {name: s}
  spec:
    rayClusterDeletionDelaySeconds: 60
    upgradeStrategy:
      type: NewClusterWithIncrementalUpgrade
      clusterUpgradeOptions: {maxSurgePercent: 50, stepSizePercent: 5, intervalSeconds: 5, gatewayClassName: g}
    rayClusterConfig: {headGroupSpec: *head}
- apiVersion: scheduling.x-k8s.io/v1alpha1
  kind: PodGroup
  metadata: {name: g}
  spec: {minMember: 2, minResources: {cpu: "1"}, scheduleTimeoutSeconds: 10}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata: {name: f}
  spec:
    nodeLabels: {pool: a}
    nodeTaints: [{key: k, value: v, effect: NoSchedule}]
    tolerations: [{key: k, operator: Equal, value: v, effect: NoExecute, tolerationSeconds: 5}]
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: q}
  spec:
    cohortName: all
    queueingStrategy: StrictFIFO
    stopPolicy: Hold
    flavorFungibility: {whenCanBorrow: TryNextFlavor, whenCanPreempt: TryNextFlavor, preference: BorrowingOverPreemption}
    preemption:
      withinClusterQueue: LowerPriority
      reclaimWithinCohort: Any
      borrowWithinCohort: {policy: LowerPriority, maxPriorityThreshold: 5}
    fairSharing: {weight: "2"}
    resourceGroups: &groups
      - coveredResources: [cpu]
        flavors: [{name: f, resources: [{name: cpu, nominalQuota: "4", borrowingLimit: "1", lendingLimit: "1"}]}]
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Cohort
  metadata: {name: c}
  spec: {parentName: root, resourceGroups: *groups}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: q}
  spec: {clusterQueue: q, stopPolicy: Hold}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: {name: w}
  spec:
    queueName: q
    priority: 1
    priorityClassRef: {group: kueue.x-k8s.io, kind: WorkloadPriorityClass, name: high}
    maximumExecutionTimeSeconds: 60
    podSets: [{name: main, count: 2, minCount: 1, template: *pod}]
