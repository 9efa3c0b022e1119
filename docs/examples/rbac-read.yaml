# Optional, and read-only. With it raysim shows free GPUs, can judge nodes[...] and queues[...] of a ClusterQueue,
# and follows a cause down to a node, a quota or a queue. Set the subject's namespace to the one that you run in.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: raysim-read
rules:
  # What is free on a node depends on every namespace's pods.
  - apiGroups: [""]
    resources: [nodes, pods, namespaces, resourcequotas, limitranges]
    verbs: [list, watch]
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [priorityclasses]
    verbs: [list, watch]
  - apiGroups: [node.k8s.io]
    resources: [runtimeclasses]
    verbs: [list, watch]
  - apiGroups: [kueue.x-k8s.io]
    resources: [clusterqueues, cohorts, resourceflavors, workloadpriorityclasses]
    verbs: [list, watch]
  # The preflight looks for the operators.
  - apiGroups: [apps]
    resources: [deployments]
    verbs: [list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: raysim-read
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: raysim-read}
subjects:
  - {kind: ServiceAccount, name: raysim, namespace: ray-tests}
