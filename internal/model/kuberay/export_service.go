package kuberay

import (
	"fmt"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

var shownOfService = "spec status.serviceStatus status.numServeEndpoints status.conditions[Ready].message " +
	"status.conditions[UpgradeInProgress] " +
	"status.conditions[RollbackInProgress] status.conditions[Suspending] status.conditions[Suspended] events[CreatedRayCluster] " +
	"events[DeletedRayCluster] events[UpdatedServeApplications]" + shownOfQueued +
	shownOfSide("status.activeServiceStatus") + shownOfSide("status.pendingServiceStatus")

func shownOfSide(path string) string {
	shown := statusOfCluster(path + ".rayClusterStatus")
	for name := range strings.FieldsSeq("rayClusterName applicationStatuses targetCapacity trafficRoutedPercent lastTrafficMigratedTime") {
		shown += " " + path + "." + name
	}
	return shown
}

func exportRayService(service *view.RayService, _ *view.State) *rayv1.RayService {
	status := &service.Status
	s := &rayv1.RayService{Spec: *service.Spec.API, Status: rayv1.RayServiceStatuses{
		ActiveServiceStatus: exportSide(&status.Active, service), PendingServiceStatus: exportSide(&status.Pending, service),
		NumServeEndpoints: int32(status.Endpoints),
	}}
	s.Spec.Suspend, s.Spec.RayClusterSpec = service.Spec.Suspend, *exportRayClusterSpec(&service.Spec.Cluster)
	if status.Ready {
		s.Status.ServiceStatus = rayv1.Running //nolint:staticcheck // The operator still writes it.
	}
	add := func(condition rayv1.RayServiceConditionType, holds bool, reason rayv1.RayServiceConditionReason) {
		s.Status.Conditions = append(s.Status.Conditions, metav1.Condition{
			Type: string(condition), Status: convert.ConditionStatus[metav1.ConditionStatus](holds), Reason: string(reason),
		})
	}
	if status.Reason == "" {
		return s
	}
	add(rayv1.RayServiceReady, status.Ready, status.Reason)
	s.Status.Conditions[0].Message = readyMessage(service)
	switch {
	case status.Upgrading():
		add(rayv1.UpgradeInProgress, true, rayv1.BothActivePendingClustersExist)
	case status.Active.Name != "":
		add(rayv1.UpgradeInProgress, false, rayv1.NoPendingCluster)
	case status.LostActive && status.Reason == rayv1.RayServiceInitializingTimeout:
		add(rayv1.UpgradeInProgress, false, rayv1.NoActiveCluster)
		s.Status.Conditions[1].Status = metav1.ConditionUnknown
	case status.Ready, status.Reason == rayv1.RayServiceInitializingTimeout:
		add(rayv1.UpgradeInProgress, false, rayv1.RayServiceInitializing)
	case status.Reason != rayv1.RayServiceValidationFailed:
		add(rayv1.UpgradeInProgress, false, status.Reason)
	}
	suspension := rayv1.SuspendComplete
	if status.Suspending {
		suspension = rayv1.SuspendInProgress
	}
	everSuspended := status.Suspending || status.Suspended || status.Resumed
	if status.RollingBack {
		add(rayv1.RollbackInProgress, true, rayv1.DesiredClusterSpecChanged)
	} else if everSuspended {
		add(rayv1.RollbackInProgress, false, suspension)
	}
	if everSuspended {
		add(rayv1.RayServiceSuspending, status.Suspending, suspension)
	}
	if status.Suspended {
		add(rayv1.RayServiceSuspended, true, rayv1.SuspendComplete)
	} else if status.Resumed {
		add(rayv1.RayServiceSuspended, false, rayv1.RayServiceResumed)
	}
	return s
}

func readyMessage(service *view.RayService) string {
	switch status := &service.Status; {
	case service.Spec.Invalid != nil:
		return service.Spec.Invalid.Error()
	case status.Reason == rayv1.RayServiceInitializingTimeout:
		return fmt.Sprintf("RayService failed to become ready within the configured timeout of %[1]s. Time spent initializing: %[1]s",
			service.Spec.InitializingTimeout)
	case status.Reason == rayv1.RayServiceInitializing && status.Resumed:
		return "RayService is initializing after resuming from suspend."
	}
	return map[rayv1.RayServiceConditionReason]string{
		rayv1.RayServiceInitializing: "RayService is initializing",
		rayv1.NonZeroServeEndpoints:  "Number of serve endpoints is greater than 0",
		rayv1.ZeroServeEndpoints:     "Number of serve endpoints dropped to 0",
		rayv1.SuspendInProgress:      "RayService is suspending.",
		rayv1.SuspendComplete:        "RayService is suspended.",
	}[service.Status.Reason]
}

func exportSide(side *view.ServiceSide, service *view.RayService) rayv1.RayServiceStatus {
	percent := func(value int) *int32 {
		if value == view.Unset {
			return nil
		}
		return new(int32(value))
	}
	s := rayv1.RayServiceStatus{
		RayClusterName: side.Name, TargetCapacity: percent(side.Capacity), TrafficRoutedPercent: percent(side.Traffic),
		LastTrafficMigratedTime: convert.Timestamp(side.Migrated), Applications: map[string]rayv1.AppStatus{},
	}
	if cluster := service.Cluster(side.Name); cluster != nil {
		s.RayClusterStatus = exportClusterStatus(cluster)
	}
	for _, app := range side.Applications {
		deployments := map[string]rayv1.ServeDeploymentStatus{}
		for _, d := range app.Deployments {
			deployments[d.Name] = rayv1.ServeDeploymentStatus{Status: d.Status}
		}
		s.Applications[app.Name] = rayv1.AppStatus{Status: app.Status, Message: app.Message, Deployments: deployments}
	}
	return s
}
