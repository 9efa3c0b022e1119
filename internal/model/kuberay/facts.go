package kuberay

import (
	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

func fact(obj convert.APIObject) *model.Fact {
	switch obj := obj.(type) {
	case *rayv1.RayJob:
		return &model.Fact{Section: "rayJobs", Named: true, Fields: struct {
			Suspend bool                      `json:"suspend"`
			Status  rayv1.JobDeploymentStatus `json:"status"`
		}{obj.Spec.Suspend, obj.Status.JobDeploymentStatus}}
	case *rayv1.RayCluster:
		replicas := map[string]int32{}
		for _, group := range obj.Spec.WorkerGroupSpecs {
			replicas[group.GroupName] = ptr.Deref(group.Replicas, 0)
		}
		return &model.Fact{Section: "rayClusters", Fields: struct {
			Suspend  bool             `json:"suspend"`
			Replicas map[string]int32 `json:"replicas"`
		}{ptr.Deref(obj.Spec.Suspend, false), replicas}}
	}
	return nil
}
