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
  # For events() in expectations, and for causes such as a volume that cannot be mounted.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, watch]
  # Ray's work reaches the head's dashboard by port-forward, and so does a load on a service from outside the cluster.
  - apiGroups: [""]
    resources: [pods/portforward]
    verbs: [create, get]
  # Token authentication: the Secret with the cluster's token. A RayCluster's has its name, so resourceNames can narrow this.
  - apiGroups: [""]
    resources: [secrets]
    verbs: [get]
  # The preflight makes sure that nobody else has the names that KubeRay will use: for every cluster,
  - apiGroups: [""]
    resources: [services, endpoints]
    verbs: [list]
  # for the autoscaler,
  - apiGroups: [""]
    resources: [serviceaccounts]
    verbs: [list]
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: [list]
  # and for enableIngress, networkPolicy and incremental upgrades.
  - apiGroups: [networking.k8s.io, route.openshift.io, gateway.networking.k8s.io]
    resources: [ingresses, networkpolicies, routes, gateways, httproutes]
    verbs: [list]
  # A RayJob's submitter.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [list, watch]
  # Gangs.
  - apiGroups: [scheduling.x-k8s.io, scheduling.volcano.sh]
    resources: [podgroups]
    verbs: [list, watch]
  - apiGroups: [scheduling.k8s.io]
    resources: [podgroups, workloads]
    verbs: [list]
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
