package karpenter

import (
	"encoding/json"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
)

// These restate karpenter.sh/v1. Importing Karpenter's own package would parse its CRDs and change client-go's scheme at every start.

// The names that Karpenter reads and writes.
const (
	apiVersion        = "karpenter.sh/v1"
	nodePoolLabel     = "karpenter.sh/nodepool"
	capacityTypeLabel = "karpenter.sh/capacity-type"
	registeredLabel   = "karpenter.sh/registered"
	initializedLabel  = "karpenter.sh/initialized"
	doNotDisrupt      = "karpenter.sh/do-not-disrupt"
	finalizer         = "karpenter.sh/termination"

	spot, onDemand = "spot", "on-demand"
)

var disruptedTaint = corev1.Taint{Key: "karpenter.sh/disrupted", Effect: corev1.TaintEffectNoSchedule}

type apiNodePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              apiNodePoolSpec `json:"spec"`
	Status            json.RawMessage `json:"status,omitempty"`
}

// DeepCopyObject implements runtime.Object. Nothing changes a spec once it is read.
func (p *apiNodePool) DeepCopyObject() runtime.Object {
	duplicate := *p
	duplicate.ObjectMeta = *p.ObjectMeta.DeepCopy()
	return &duplicate
}

type apiNodePoolSpec struct {
	Template   apiTemplate         `json:"template"`
	Disruption apiDisruption       `json:"disruption"`
	Limits     corev1.ResourceList `json:"limits,omitempty"`
	Weight     *int32              `json:"weight,omitempty"`
	Replicas   *int64              `json:"replicas,omitempty"`
}

type apiTemplate struct {
	Metadata apiTemplateMeta `json:"metadata"`
	Spec     apiClaimSpec    `json:"spec"`
}

type apiTemplateMeta struct {
	Labels      map[string]string `json:"labels,omitempty"`
	Annotations map[string]string `json:"annotations,omitempty"`
}

type apiClaimSpec struct {
	Taints                 []corev1.Taint `json:"taints,omitempty"`
	StartupTaints          []corev1.Taint `json:"startupTaints,omitempty"`
	Requirements           requirements   `json:"requirements"`
	NodeClassRef           nodeClassRef   `json:"nodeClassRef"`
	TerminationGracePeriod string         `json:"terminationGracePeriod,omitempty"`
	ExpireAfter            string         `json:"expireAfter,omitempty"`
}

type nodeClassRef struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	Name  string `json:"name"`
}

type apiDisruption struct {
	ConsolidateAfter    string      `json:"consolidateAfter"`
	ConsolidationPolicy policy      `json:"consolidationPolicy,omitempty"`
	Budgets             []apiBudget `json:"budgets,omitempty"`
}

type apiBudget struct {
	Reasons  []motive `json:"reasons,omitempty"`
	Nodes    string   `json:"nodes"`
	Schedule string   `json:"schedule,omitempty"`
	Duration string   `json:"duration,omitempty"`
}

type apiNodeClaim struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              apiNodeClaimSpec `json:"spec"`
	Status            apiClaimStatus   `json:"status"`
}

// DeepCopyObject implements runtime.Object.
func (c *apiNodeClaim) DeepCopyObject() runtime.Object {
	duplicate := *c
	duplicate.ObjectMeta = *c.ObjectMeta.DeepCopy()
	return &duplicate
}

type apiNodeClaimSpec struct {
	Taints                 []corev1.Taint  `json:"taints,omitempty"`
	StartupTaints          []corev1.Taint  `json:"startupTaints,omitempty"`
	Requirements           requirements    `json:"requirements"`
	Resources              json.RawMessage `json:"resources,omitempty"`
	NodeClassRef           nodeClassRef    `json:"nodeClassRef"`
	TerminationGracePeriod string          `json:"terminationGracePeriod,omitempty"`
	ExpireAfter            string          `json:"expireAfter,omitempty"`
}

type apiClaimStatus struct {
	NodeName         string              `json:"nodeName,omitempty"`
	ProviderID       string              `json:"providerID,omitempty"`
	ImageID          string              `json:"imageID,omitempty"`
	Capacity         corev1.ResourceList `json:"capacity,omitempty"`
	Allocatable      corev1.ResourceList `json:"allocatable,omitempty"`
	Conditions       []metav1.Condition  `json:"conditions,omitempty"`
	LastPodEventTime *metav1.Time        `json:"lastPodEventTime,omitempty"`
}

var fields = convert.Tables{
	reflect.TypeFor[apiNodePool](): {Modelled: "apiVersion kind metadata spec", Inert: "status"},
	reflect.TypeFor[apiNodePoolSpec](): {
		Modelled:    "template disruption limits weight",
		NotModelled: map[string]string{"replicas": "the NodePool has no nodes, as without the feature gate StaticCapacity"},
	},
	reflect.TypeFor[apiTemplate]():     {Modelled: "metadata spec"},
	reflect.TypeFor[apiTemplateMeta](): {Modelled: "labels annotations"},
	reflect.TypeFor[apiClaimSpec](): {
		Modelled:    "taints requirements nodeClassRef terminationGracePeriod expireAfter",
		NotModelled: map[string]string{"startupTaints": "whatever lifts them does so within the node's boot"},
	},
	reflect.TypeFor[requirement]():   {Modelled: "key operator values minValues"},
	reflect.TypeFor[nodeClassRef]():  {Modelled: "group kind name"},
	reflect.TypeFor[apiDisruption](): {Modelled: "consolidateAfter consolidationPolicy budgets"},
	reflect.TypeFor[apiBudget]():     {Modelled: "reasons nodes schedule duration"},

	reflect.TypeFor[apiNodeClaim](): convert.SpecAndStatus,
	reflect.TypeFor[apiNodeClaimSpec](): {
		Modelled: "terminationGracePeriod expireAfter", Inert: "taints startupTaints requirements resources nodeClassRef",
	},
}
