package kuberay

import (
	"fmt"
	"maps"
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

func fact(obj convert.APIObject) *model.Fact {
	switch obj := obj.(type) {
	case *rayv1.RayJob:
		return jobFact(obj)
	case *rayv1.RayCluster:
		return clusterFact(obj)
	case *rayv1.RayService:
		return serviceFact(&obj.Status)
	}
	return nil
}

func jobFact(job *rayv1.RayJob) *model.Fact {
	status := &job.Status
	return &model.Fact{Section: "rayJobs", Named: true, Fields: struct {
		Suspend    bool                      `json:"suspend"`
		Status     rayv1.JobDeploymentStatus `json:"status"`
		Entrypoint rayv1.JobStatus           `json:"entrypoint"`
		Reason     rayv1.JobFailedReason     `json:"reason"`
		Succeeded  int32                     `json:"succeeded"`
		Failed     int32                     `json:"failed"`
	}{job.Spec.Suspend, status.JobDeploymentStatus, status.JobStatus, status.Reason,
		ptr.Deref(status.Succeeded, 0), ptr.Deref(status.Failed, 0)}}
}

func clusterFact(cluster *rayv1.RayCluster) *model.Fact {
	replicas, status := map[string]int32{}, &cluster.Status
	for _, group := range cluster.Spec.WorkerGroupSpecs {
		replicas[group.GroupName] = ptr.Deref(group.Replicas, 0)
	}
	conditions := model.Conditions(status.Conditions,
		rayv1.HeadPodReady, rayv1.RayClusterProvisioned, rayv1.RayClusterSuspending, rayv1.RayClusterSuspended, rayv1.RayClusterReplicaFailure)
	// These say no more than their absence would, and stand on nearly every cluster.
	conditions = slices.DeleteFunc(conditions, func(c string) bool { return c == "!RayClusterSuspending" || c == "!RayClusterSuspended" })
	return &model.Fact{Section: "rayClusters", Fields: struct {
		Suspend    bool               `json:"suspend"`
		Replicas   map[string]int32   `json:"replicas"`
		State      rayv1.ClusterState `json:"state"`
		Desired    int32              `json:"desired"`
		Ready      int32              `json:"ready"`
		Conditions []string           `json:"conditions"`
	}{
		ptr.Deref(cluster.Spec.Suspend, false), replicas, status.State, //nolint:staticcheck // RayJobs and Kueue still go by it.
		status.DesiredWorkerReplicas, status.ReadyWorkerReplicas, conditions,
	}}
}

func serviceFact(status *rayv1.RayServiceStatuses) *model.Fact {
	side := func(s *rayv1.RayServiceStatus) (words []string) {
		if s.RayClusterName != "" {
			words = append(words, "cluster")
		}
		for _, name := range slices.Sorted(maps.Keys(s.Applications)) {
			words = append(words, name+":"+s.Applications[name].Status)
		}
		if s.TargetCapacity != nil {
			words = append(words, fmt.Sprint("capacity:", *s.TargetCapacity))
		}
		if s.TrafficRoutedPercent != nil {
			words = append(words, fmt.Sprint("traffic:", *s.TrafficRoutedPercent))
		}
		return words
	}
	return &model.Fact{Section: "rayServices", Named: true, Fields: struct {
		Active     []string `json:"active"`
		Pending    []string `json:"pending"`
		Endpoints  int32    `json:"endpoints"`
		Conditions []string `json:"conditions"`
	}{side(&status.ActiveServiceStatus), side(&status.PendingServiceStatus), status.NumServeEndpoints, model.Conditions(status.Conditions,
		rayv1.RayServiceReady, rayv1.UpgradeInProgress, rayv1.RollbackInProgress, rayv1.RayServiceSuspending, rayv1.RayServiceSuspended)}}
}
