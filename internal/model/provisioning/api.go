package provisioning

import (
	"encoding/json"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// These restate autoscaling.x-k8s.io/v1, whose own package links a test framework in.

// The conditions that end a request.
const provisioned, failed = "Provisioned", "Failed"

type apiRequest struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              apiSpec   `json:"spec"`
	Status            apiStatus `json:"status,omitzero"`
}

// DeepCopyObject implements runtime.Object. Nothing changes a request once it is read.
func (r *apiRequest) DeepCopyObject() runtime.Object {
	duplicate := *r
	duplicate.ObjectMeta = *r.ObjectMeta.DeepCopy()
	return &duplicate
}

type apiSpec struct {
	PodSets               []apiPodSet       `json:"podSets"`
	ProvisioningClassName string            `json:"provisioningClassName"`
	Parameters            map[string]string `json:"parameters,omitempty"`
}

type apiPodSet struct {
	PodTemplateRef apiReference `json:"podTemplateRef"`
	Count          int32        `json:"count"`
}

type apiReference struct {
	Name string `json:"name"`
}

type apiStatus struct {
	Conditions               []metav1.Condition `json:"conditions,omitempty"`
	ProvisioningClassDetails json.RawMessage    `json:"provisioningClassDetails,omitempty"`
}
