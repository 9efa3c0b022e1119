# The least that `raysim run --target cluster` and `raysim clean` need for Ray's objects.
# Remove the rules for what your scenarios do not use. If one is missing, the preflight names it.
#
#   kubectl apply --namespace ray-tests -f docs/examples/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: raysim
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: raysim
rules:
  # Every kind that a scenario applies needs a rule like this.
  - apiGroups: [ray.io]
    resources: [rayclusters, rayjobs, rayservices]
    verbs: [create, get, list, watch, patch, delete]
  # Every scenario watches pods. delete is for `delete` and `fail` steps.
  - apiGroups: [""]
    resources: [pods]
    verbs: [list, watch, delete]
  # tasks, actors, placementGroup and requestResources steps reach the head's dashboard.
  - apiGroups: [""]
    resources: [pods/proxy]
    verbs: [create, get]
  # A load on a service, from outside the cluster.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [create]
  # A RayJob's submitter.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch]
  # Gangs.
  - apiGroups: [scheduling.x-k8s.io]
    resources: [podgroups]
    verbs: [list, watch]
  # Queued jobs.
  - apiGroups: [kueue.x-k8s.io]
    resources: [workloads, localqueues]
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: raysim
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: raysim}
subjects:
  - {kind: ServiceAccount, name: raysim}
