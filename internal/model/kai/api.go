package kai

import (
	"encoding/json"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
)

// These restate scheduling.run.ai, since KAI's module would bring all of Kubernetes into go.mod.

const queueVersion, groupVersion = "scheduling.run.ai/v2", "scheduling.run.ai/v2alpha2"

type apiQueue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              apiQueueSpec    `json:"spec"`
	Status            json.RawMessage `json:"status,omitempty"`
}

// DeepCopyObject implements runtime.Object. Nothing changes a spec once it is read.
func (q *apiQueue) DeepCopyObject() runtime.Object {
	duplicate := *q
	duplicate.ObjectMeta = *q.ObjectMeta.DeepCopy()
	return &duplicate
}

type apiQueueSpec struct {
	DisplayName       string           `json:"displayName,omitempty"`
	ParentQueue       string           `json:"parentQueue,omitempty"`
	Resources         apiResources     `json:"resources"`
	Priority          *int             `json:"priority,omitempty"`
	PreemptMinRuntime *metav1.Duration `json:"preemptMinRuntime,omitempty"`
	ReclaimMinRuntime *metav1.Duration `json:"reclaimMinRuntime,omitempty"`
}

// apiResources are in millicores, megabytes and GPUs. -1 is no bound, and what is left out is 0.
type apiResources struct {
	CPU    apiResource `json:"cpu"`
	Memory apiResource `json:"memory"`
	GPU    apiResource `json:"gpu"`
}

type apiResource struct {
	Quota           float64 `json:"quota"`
	OverQuotaWeight float64 `json:"overQuotaWeight"`
	Limit           float64 `json:"limit"`
}

type apiPodGroup struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              apiPodGroupSpec `json:"spec"`
	Status            json.RawMessage `json:"status,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (g *apiPodGroup) DeepCopyObject() runtime.Object {
	duplicate := *g
	duplicate.ObjectMeta = *g.ObjectMeta.DeepCopy()
	return &duplicate
}

type apiPodGroupSpec struct {
	MinMember          *int32         `json:"minMember,omitempty"`
	MinSubGroup        *int32         `json:"minSubGroup,omitempty"`
	Queue              string         `json:"queue,omitempty"`
	PriorityClassName  string         `json:"priorityClassName,omitempty"`
	Preemptibility     preemptibility `json:"preemptibility,omitempty"`
	TopologyConstraint apiTopology    `json:"topologyConstraint,omitzero"`
	SubGroups          []apiSubGroup  `json:"subGroups,omitempty"`
	MarkUnschedulable  *bool          `json:"markUnschedulable,omitempty"`
	SchedulingBackoff  *int32         `json:"schedulingBackoff,omitempty"`
}

type apiSubGroup struct {
	Name               string      `json:"name"`
	MinMember          int32       `json:"minMember"`
	MinSubGroup        *int32      `json:"minSubGroup,omitempty"`
	Parent             string      `json:"parent,omitempty"`
	TopologyConstraint apiTopology `json:"topologyConstraint,omitzero"`
}

type apiTopology struct {
	PreferredTopologyLevel string `json:"preferredTopologyLevel,omitempty"`
	RequiredTopologyLevel  string `json:"requiredTopologyLevel,omitempty"`
	Topology               string `json:"topology,omitempty"`
}

const anyNode, allSubGroups = "pods go to any node", "the gang needs every subgroup, and they form no tree"

var fields = convert.Tables{
	reflect.TypeFor[apiQueue](): {Modelled: "apiVersion kind metadata spec", Inert: "status"},
	reflect.TypeFor[apiQueueSpec](): {
		Modelled: "parentQueue resources priority", Inert: "displayName",
		NotModelled: map[string]string{
			"preemptMinRuntime": "a job may be preempted at any time", "reclaimMinRuntime": "a job may be reclaimed at any time",
		},
	},
	reflect.TypeFor[apiResources](): {Modelled: "cpu memory gpu"},
	reflect.TypeFor[apiResource]():  {Modelled: "quota overQuotaWeight limit"},

	reflect.TypeFor[apiPodGroup](): {Modelled: "apiVersion kind metadata spec", Inert: "status"},
	reflect.TypeFor[apiPodGroupSpec](): {
		Modelled: "minMember queue priorityClassName preemptibility subGroups topologyConstraint",
		NotModelled: map[string]string{
			"minSubGroup": allSubGroups, "markUnschedulable": "pods that wait are marked", "schedulingBackoff": "the group is tried for ever",
		},
	},
	reflect.TypeFor[apiSubGroup](): {
		Modelled: "name minMember topologyConstraint", NotModelled: map[string]string{"minSubGroup": allSubGroups, "parent": allSubGroups},
	},
	reflect.TypeFor[apiTopology](): {
		Inert: "topology", NotModelled: map[string]string{"preferredTopologyLevel": anyNode, "requiredTopologyLevel": anyNode},
	},
}
