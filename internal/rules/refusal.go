package rules

import (
	"fmt"

	"github.com/raysim/raysim/internal/view"
)

// Refuser names the part of the API server that refused a pod.
type Refuser string

// The refusers, in the order in which they act.
const (
	ByPriorityClass Refuser = "PriorityClass"
	ByRuntimeClass  Refuser = "RuntimeClass"
	ByValidation    Refuser = "validation"
	ByLimitRange    Refuser = "LimitRange"
	ByPodSecurity   Refuser = "PodSecurity"
	ByResourceQuota Refuser = "ResourceQuota"
)

// PodRefusal is the API server's reason for not creating a pod.
type PodRefusal struct {
	By      Refuser
	Message string
	// Name is that of the class that does not exist, or of the quota.
	Name string
	// Exceeded has the amounts of a quota that is used up, and Unspecified what a quota tracks and a container does not set.
	Exceeded, Unspecified string
	// Field is the first that is invalid, as in "spec.containers[0].image".
	Field string

	pod string
}

// Of returns the refusal as it reads for one pod.
func (r PodRefusal) Of(pod *view.Pod) *PodRefusal {
	r.pod = pod.Name
	return &r
}

func (r *PodRefusal) Error() string {
	if r.By == ByValidation {
		return fmt.Sprintf("Pod %q is invalid: %s", r.pod, r.Message)
	}
	return fmt.Sprintf("pods %q is forbidden: %s", r.pod, r.Message)
}
