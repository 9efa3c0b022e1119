package apiserver

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	policyv1 "k8s.io/api/policy/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
)

var fields = convert.Tables{
	reflect.TypeFor[metav1.ObjectMeta](): {
		Modelled: "name generateName namespace labels annotations ownerReferences finalizers",
		Inert:    "selfLink generation deletionGracePeriodSeconds managedFields",
		Observed: "uid resourceVersion creationTimestamp deletionTimestamp",
	},
	reflect.TypeFor[metav1.OwnerReference](): {
		Modelled: "apiVersion kind name controller",
		Inert:    "uid blockOwnerDeletion",
	},
	reflect.TypeFor[metav1.LabelSelector]():            {Modelled: "matchLabels matchExpressions"},
	reflect.TypeFor[metav1.LabelSelectorRequirement](): {Modelled: "key operator values"},

	reflect.TypeFor[corev1.Node](): {Modelled: "apiVersion kind metadata spec status"},
	reflect.TypeFor[corev1.NodeSpec](): {
		Modelled: "unschedulable taints",
		Inert:    "podCIDR podCIDRs providerID configSource externalID podPreemptionPolicy",
	},
	reflect.TypeFor[corev1.NodeStatus](): {
		Modelled: "capacity allocatable conditions images",
		Inert:    "phase addresses daemonEndpoints volumesInUse volumesAttached config runtimeHandlers features declaredFeatures",
		Observed: "nodeInfo",
	},
	reflect.TypeFor[corev1.NodeCondition](): {
		Modelled: "type status",
		Inert:    "reason message",
		Observed: "lastHeartbeatTime lastTransitionTime",
	},
	reflect.TypeFor[corev1.ContainerImage](): {Modelled: "names sizeBytes"},
	reflect.TypeFor[corev1.Taint]():          {Modelled: "key value effect", Inert: "timeAdded"},
	reflect.TypeFor[corev1.Toleration]():     {Modelled: "key operator value effect tolerationSeconds"},

	reflect.TypeFor[corev1.Namespace](): {Modelled: "apiVersion kind metadata", Inert: "spec", Observed: "status"},
	reflect.TypeFor[corev1.Service]():   convert.SpecAndStatus,
	reflect.TypeFor[corev1.ServiceSpec](): {
		Modelled: "selector ports",
		Inert: "clusterIP clusterIPs type externalIPs loadBalancerIP loadBalancerSourceRanges externalName healthCheckNodePort " +
			"sessionAffinity sessionAffinityConfig ipFamilies ipFamilyPolicy allocateLoadBalancerNodePorts loadBalancerClass " +
			"externalTrafficPolicy internalTrafficPolicy trafficDistribution publishNotReadyAddresses",
	},
	reflect.TypeFor[corev1.ServicePort](): {Modelled: "name", Inert: "protocol appProtocol port targetPort nodePort"},

	reflect.TypeFor[schedulingv1.PriorityClass](): {
		Modelled: "apiVersion kind metadata value globalDefault preemptionPolicy",
		Inert:    "description",
	},
	reflect.TypeFor[nodev1.RuntimeClass](): {Modelled: "apiVersion kind metadata handler overhead scheduling"},
	reflect.TypeFor[nodev1.Overhead]():     {Modelled: "podFixed"},
	reflect.TypeFor[nodev1.Scheduling]():   {Modelled: "nodeSelector tolerations"},

	reflect.TypeFor[corev1.LimitRange]():                        convert.SpecAlone,
	reflect.TypeFor[corev1.LimitRangeSpec]():                    {Modelled: "limits"},
	reflect.TypeFor[corev1.LimitRangeItem]():                    {Modelled: "type max min default defaultRequest maxLimitRequestRatio"},
	reflect.TypeFor[corev1.ResourceQuota]():                     convert.SpecAndStatus,
	reflect.TypeFor[corev1.ResourceQuotaSpec]():                 {Modelled: "hard scopes scopeSelector"},
	reflect.TypeFor[corev1.ScopeSelector]():                     {Modelled: "matchExpressions"},
	reflect.TypeFor[corev1.ScopedResourceSelectorRequirement](): {Modelled: "scopeName operator values"},

	reflect.TypeFor[policyv1.PodDisruptionBudget](): convert.SpecAndStatus,
	reflect.TypeFor[policyv1.PodDisruptionBudgetSpec](): {
		Modelled: "minAvailable selector maxUnavailable unhealthyPodEvictionPolicy",
	},
}

// inertKinds has what pods refer to, which is taken to exist, and what only routes or watches.
var inertKinds = map[string]string{
	"":                           "ConfigMap Secret ServiceAccount Event Endpoints PersistentVolume PersistentVolumeClaim PodTemplate",
	"apiextensions.k8s.io":       "CustomResourceDefinition",
	"apps":                       "ControllerRevision",
	"cert-manager.io":            "Certificate Issuer ClusterIssuer",
	"cloud.google.com":           "BackendConfig",
	"coordination.k8s.io":        "Lease",
	"discovery.k8s.io":           "EndpointSlice",
	"events.k8s.io":              "Event",
	"gateway.networking.k8s.io":  "GatewayClass Gateway HTTPRoute GRPCRoute ReferenceGrant",
	"monitoring.coreos.com":      "PodMonitor ServiceMonitor PrometheusRule",
	"monitoring.googleapis.com":  "PodMonitoring ClusterPodMonitoring",
	"networking.k8s.io":          "Ingress IngressClass",
	"rbac.authorization.k8s.io":  "Role RoleBinding ClusterRole ClusterRoleBinding",
	"resource.k8s.io":            "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
	"route.openshift.io":         "Route",
	"secrets-store.csi.x-k8s.io": "SecretProviderClass",
	"storage.k8s.io":             "StorageClass CSIDriver CSINode VolumeAttachment",
}
