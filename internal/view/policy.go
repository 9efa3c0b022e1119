package view

import (
	corev1 "k8s.io/api/core/v1"
	nodev1 "k8s.io/api/node/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Namespace matters for its labels. One that was never applied exists all the same.
type Namespace struct{ Meta }

// Kind implements Object.
func (*Namespace) Kind() Kind { return "Namespace" }

// NamespaceLabels are the labels of a namespace, applied or not.
func (s *State) NamespaceLabels(name string) labels.Set {
	own := labels.Set{corev1.LabelMetadataName: name}
	if namespace := Get[*Namespace](s, Key{Name: name}); namespace != nil {
		return labels.Merge(namespace.Labels, own)
	}
	return own
}

// PriorityClass names a pod priority.
type PriorityClass struct {
	Meta
	Spec *schedulingv1.PriorityClass
}

// Kind implements Object.
func (*PriorityClass) Kind() Kind { return "PriorityClass" }

// RuntimeClass adds overhead and placement to the pods that name it.
type RuntimeClass struct {
	Meta
	Spec *nodev1.RuntimeClass
}

// Kind implements Object.
func (*RuntimeClass) Kind() Kind { return "RuntimeClass" }

// LimitRange defaults and bounds the resources of a namespace's pods.
type LimitRange struct {
	Meta
	// Spec has the API server's defaults filled in.
	Spec []corev1.LimitRangeItem
}

// Kind implements Object.
func (*LimitRange) Kind() Kind { return "LimitRange" }

// ResourceQuota caps the sum of a namespace's pods.
type ResourceQuota struct {
	Meta
	Spec *corev1.ResourceQuotaSpec
	// Used is in the units of Resources, by the names in Spec.Hard.
	Used map[corev1.ResourceName]int64
}

// Kind implements Object.
func (*ResourceQuota) Kind() Kind { return "ResourceQuota" }

// DisruptionBudget is a PodDisruptionBudget.
type DisruptionBudget struct {
	Meta
	Spec DisruptionBudgetSpec
}

// DisruptionBudgetSpec has at most one of its two bounds.
type DisruptionBudgetSpec struct {
	Selector                     labels.Selector
	MinAvailable, MaxUnavailable *intstr.IntOrString
}

// Kind implements Object.
func (*DisruptionBudget) Kind() Kind { return "PodDisruptionBudget" }

// Service matters because the scheduler spreads the pods that one selects.
type Service struct {
	Meta
	// Spec is the selector, empty for a Service that selects nothing.
	Spec map[string]string
}

// Kind implements Object.
func (*Service) Kind() Kind { return "Service" }

// PodGroup is a gang of the coscheduling plugin.
type PodGroup struct {
	Meta
	Spec PodGroupSpec
}

// PodGroupLabel is the label by which a pod joins a PodGroup.
const PodGroupLabel = "scheduling.x-k8s.io/pod-group"

// PodGroupSpec sizes a gang.
type PodGroupSpec struct {
	MinMember int
	// MinResources is nil where the PodGroup names none.
	MinResources *Resources
	// TimeoutSeconds, if above 0, replaces the plugin's permit wait.
	TimeoutSeconds int
}

// Kind implements Object.
func (*PodGroup) Kind() Kind { return "PodGroup" }

// MinMember implements Gang.
func (g *PodGroup) MinMember() int { return g.Spec.MinMember }

// DueMembers is the size that a PodGroup of KubeRay's would have if it were made now. For any other it is the size it has.
func (g *PodGroup) DueMembers() int {
	if cluster, ok := g.Owner.(*RayCluster); ok {
		return cluster.Spec.DesiredWorkers() + 1
	}
	return g.Spec.MinMember
}

// PodGroupOf returns the PodGroup that a pod's label names, or nil.
func (s *State) PodGroupOf(pod *Pod) *PodGroup {
	return Get[*PodGroup](s, Key{Namespace: pod.Namespace, Name: pod.Labels[PodGroupLabel]})
}
