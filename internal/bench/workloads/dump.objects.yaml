# The objects of a cluster's dump, by their part in it. Texts are templates, which dump.go fills in.
flavor:
  {apiVersion: kueue.x-k8s.io/v1beta2, kind: ResourceFlavor, metadata: {name: any, uid: "{{.UID}}"}, spec: {}}
clusterQueue:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata: {name: "team-{{.Team}}", uid: "{{.UID}}"}
  spec:
    cohortName: all
    namespaceSelector: {}
    resourceGroups:
      - coveredResources: [cpu, memory]
        flavors: [{name: any, resources: [{name: cpu, nominalQuota: "{{.Quota}}"}, {name: memory, nominalQuota: 100Ti}]}]
localQueue:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {name: batch, namespace: "team-{{.Team}}", uid: "{{.UID}}"}
  spec: {clusterQueue: "team-{{.Team}}"}
node:
  apiVersion: v1
  kind: Node
  metadata:
    name: "node-{{.Node}}"
    uid: "{{.UID}}"
    creationTimestamp: "{{.Time}}"
    labels: {kubernetes.io/hostname: "node-{{.Node}}", kubernetes.io/os: linux, topology.kubernetes.io/zone: "zone-{{.Team}}"}
  spec: {providerID: "cloud://node-{{.Node}}"}
  status:
    allocatable: &room {cpu: "64", memory: 512Gi, pods: "110", ephemeral-storage: 900Gi}
    capacity: *room
    addresses: [{type: InternalIP, address: "{{.Address}}"}]
    conditions:
      - {type: Ready, status: "True", reason: KubeletReady, message: kubelet is posting ready status, lastHeartbeatTime: "{{.Time}}"}
    nodeInfo: {kubeletVersion: v1.34.3, operatingSystem: linux, architecture: amd64, machineID: "{{.Hash}}"}
pod:
  apiVersion: v1
  kind: Pod
  metadata:
    name: "web-{{.Group}}-{{.Suffix}}"
    generateName: "web-{{.Group}}-"
    namespace: "team-{{.Team}}"
    uid: "{{.UID}}"
    resourceVersion: "{{.Serial}}"
    creationTimestamp: "{{.Time}}"
    labels: {app: "web-{{.Group}}", pod-template-hash: "{{.Group}}"}
    annotations: {prometheus.io/scrape: "true"}
    ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: "web-{{.Group}}", uid: "web-{{.Group}}", controller: true}]
  spec: &podSpec
    nodeName: "node-{{.Node}}"
    containers:
      - name: main
        image: "registry.example.com/web:1.{{.Group}}"
        args: [--port=8080]
        env:
          - {name: LOG_LEVEL, value: info}
          - {name: UPSTREAM, value: "http://api-{{.Group}}.example.com:8080"}
          - {name: POD_NAME, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
        ports: [{name: http, containerPort: 8080, protocol: TCP}]
        readinessProbe: {httpGet: {path: /healthz, port: 8080}, periodSeconds: 10}
        resources: &resources {requests: {cpu: "1", memory: 2Gi}, limits: {memory: 2Gi}}
        volumeMounts: [{name: "kube-api-access-{{.Suffix}}", mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}]
    volumes:
      - name: "kube-api-access-{{.Suffix}}"
        projected: {defaultMode: 420, sources: [serviceAccountToken: {expirationSeconds: 3607, path: token}]}
    tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
      - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
  status: &running
    phase: Running
    podIP: "{{.Address}}"
    qosClass: Burstable
    startTime: "{{.Time}}"
    conditions:
      - {type: PodReadyToStartContainers, status: "True", lastProbeTime: null, lastTransitionTime: "{{.Time}}"}
      - {type: Initialized, status: "True", lastProbeTime: null, lastTransitionTime: "{{.Time}}"}
      - {type: Ready, status: "True", lastProbeTime: null, lastTransitionTime: "{{.Time}}"}
      - {type: ContainersReady, status: "True", lastProbeTime: null, lastTransitionTime: "{{.Time}}"}
      - {type: PodScheduled, status: "True", lastProbeTime: null, lastTransitionTime: "{{.Time}}"}
    containerStatuses:
      - name: main
        containerID: "containerd://{{.Hash}}"
        image: "registry.example.com/web:1.{{.Group}}"
        ready: true
        restartCount: 0
        state: {running: {startedAt: "{{.Time}}"}}
# No two of a DaemonSet's pods are alike.
daemon:
  apiVersion: v1
  kind: Pod
  metadata:
    name: "agent-{{.Suffix}}"
    namespace: kube-system
    uid: "{{.UID}}"
    creationTimestamp: "{{.Time}}"
    labels: {app: agent}
    ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, uid: agent, controller: true}]
  spec:
    <<: *podSpec
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [matchFields: [{key: metadata.name, operator: In, values: ["node-{{.Node}}"]}]]
  status: *running
runningJob:
  apiVersion: batch/v1
  kind: Job
  metadata: &job
    name: "train-{{.Group}}"
    namespace: "team-{{.Team}}"
    uid: "train-{{.Group}}"
    creationTimestamp: "{{.Time}}"
    labels: {kueue.x-k8s.io/queue-name: batch}
  spec: &jobSpec
    completions: 1
    parallelism: 1
    suspend: false
    template: &template
      spec:
        restartPolicy: Never
        containers: [{name: main, image: "registry.example.com/train:2", args: [train.py, "--seed={{.Group}}"], resources: *resources}]
  status: {active: 1, ready: 1, startTime: "{{.Time}}"}
jobPod:
  apiVersion: v1
  kind: Pod
  metadata:
    name: "train-{{.Group}}-{{.Suffix}}"
    namespace: "team-{{.Team}}"
    uid: "{{.UID}}"
    creationTimestamp: "{{.Time}}"
    labels: {batch.kubernetes.io/job-name: "train-{{.Group}}"}
    ownerReferences: &ofJob [{apiVersion: batch/v1, kind: Job, name: "train-{{.Group}}", uid: "train-{{.Group}}", controller: true}]
  spec: {<<: *podSpec, restartPolicy: Never}
  status: *running
admittedWorkload:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: &workload
    name: "job-train-{{.Group}}-{{.Suffix}}"
    namespace: "team-{{.Team}}"
    uid: "{{.UID}}"
    creationTimestamp: "{{.Time}}"
    finalizers: [kueue.x-k8s.io/resource-in-use]
    ownerReferences: *ofJob
  spec: &workloadSpec {active: true, priority: 0, queueName: batch, podSets: [{name: main, count: 1, template: *template}]}
  status:
    admission:
      clusterQueue: "team-{{.Team}}"
      podSetAssignments: [{name: main, count: 1, flavors: {cpu: any, memory: any}, resourceUsage: {cpu: "1", memory: 2Gi}}]
    conditions:
      - {type: QuotaReserved, status: "True", reason: QuotaReserved, message: Quota reserved, lastTransitionTime: "{{.Time}}"}
      - {type: Admitted, status: "True", reason: Admitted, message: The workload is admitted, lastTransitionTime: "{{.Time}}"}
queuedJob:
  apiVersion: batch/v1
  kind: Job
  metadata: *job
  spec: {<<: *jobSpec, suspend: true}
  status:
    conditions: [{type: Suspended, status: "True", reason: JobSuspended, message: Job suspended, lastTransitionTime: "{{.Time}}"}]
pendingWorkload:
  apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata: *workload
  spec: *workloadSpec
  status:
    conditions:
      - type: QuotaReserved
        status: "False"
        reason: Pending
        message: "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor any, 1 more needed"
        lastTransitionTime: "{{.Time}}"
