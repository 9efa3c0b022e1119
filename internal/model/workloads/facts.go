package workloads

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

func fact(obj convert.APIObject) *model.Fact {
	switch obj := obj.(type) {
	case *batchv1.Job:
		var conditions []string
		for _, c := range obj.Status.Conditions {
			if c.Type == batchv1.JobComplete || c.Type == batchv1.JobFailed {
				conditions = append(conditions, model.Condition(c.Type, c.Status, c.Reason))
			}
		}
		status := &obj.Status
		return &model.Fact{Section: "jobs", Fields: struct {
			Suspend     bool     `json:"suspend"`
			Parallelism int32    `json:"parallelism"`
			Active      int32    `json:"active"`
			Ready       int32    `json:"ready"`
			Succeeded   int32    `json:"succeeded"`
			Failed      int32    `json:"failed"`
			Conditions  []string `json:"conditions"`
		}{
			ptr.Deref(obj.Spec.Suspend, false), ptr.Deref(obj.Spec.Parallelism, 1),
			status.Active, ptr.Deref(status.Ready, 0), status.Succeeded, status.Failed, conditions,
		}}
	case *appsv1.Deployment:
		return &model.Fact{Section: "deployments", Fields: struct {
			Replicas int32 `json:"replicas"`
			Ready    int32 `json:"ready"`
		}{obj.Status.Replicas, obj.Status.ReadyReplicas}}
	}
	return nil
}
