package kuberay

import (
	"cmp"
	"math"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/view"
)

// statusOfCluster is what is exported of a cluster's status, wherever that is kept.
func statusOfCluster(path string) (shown string) {
	for name := range strings.FieldsSeq("state head.podName head.serviceName readyWorkerReplicas availableWorkerReplicas " +
		"desiredWorkerReplicas minWorkerReplicas maxWorkerReplicas stateTransitionTimes.ready conditions[HeadPodReady] " +
		"conditions[RayClusterProvisioned] conditions[RayClusterSuspending] conditions[RayClusterSuspended] conditions[ReplicaFailure].message") {
		shown += " " + path + "." + name
	}
	return shown
}

var shownOfCluster = "spec events[CreatedHeadPod] events[CreatedWorkerPod] events[FailedToCreateHeadPod] events[FailedToCreateWorkerPod] " +
	"events[InvalidRayClusterSpec] events[CreatedRedisCleanupJob] events[DeletedIdleRayCluster]" + shownOfQueued + statusOfCluster("status")

// shownOfQueued are the Events that a queue gives to what it holds.
const shownOfQueued = " events[CreatedWorkload] events[Started] events[Stopped]"

func exportRayClusterSpec(spec *view.RayClusterSpec) *rayv1.RayClusterSpec {
	api := spec.API.DeepCopy()
	api.Suspend = nil
	if spec.Suspend || !spec.SuspendUnset {
		api.Suspend = new(spec.Suspend)
	}
	if spec.IdleSuspend {
		api.IdleSuspend = new(true)
	}
	api.HeadGroupSpec.Template = convert.ExportTemplate(spec.Head.Template)
	for i, group := range spec.Workers {
		g := &api.WorkerGroupSpecs[i]
		g.Replicas = new(int32(group.Replicas))
		g.Template = convert.ExportTemplate(group.Template)
		g.ScaleStrategy.WorkersToDelete = group.WorkersToDelete
		if group.Suspend {
			g.Suspend = new(true)
		}
	}
	return api
}

func exportRayCluster(cluster *view.RayCluster, _ *view.State) *rayv1.RayCluster {
	return &rayv1.RayCluster{Spec: *exportRayClusterSpec(&cluster.Spec), Status: exportClusterStatus(cluster)}
}

func exportClusterStatus(cluster *view.RayCluster) (exported rayv1.RayClusterStatus) {
	status, spec := &cluster.Status, &cluster.Spec
	if spec.Invalid != nil && status.LastWritten != nil {
		return *status.LastWritten
	}
	if (spec.Invalid != nil || !managedHere(spec.API.ManagedBy)) && status.State == "" {
		return exported
	}
	exported.State = rayv1.ClusterState(status.State) //nolint:staticcheck // RayJobs and Kueue still go by it.
	exported.ReadyWorkerReplicas = int32(status.Workers.Ready)
	exported.DesiredWorkerReplicas = int32(min(spec.DesiredWorkers(), math.MaxInt32))
	exported.Head.ServiceName = headServiceName(cluster)
	for _, group := range spec.Workers {
		if !group.Suspend {
			exported.MinWorkerReplicas = int32(min(int(exported.MinWorkerReplicas)+group.MinReplicas*group.Hosts, math.MaxInt32))
			exported.MaxWorkerReplicas = int32(min(int(exported.MaxWorkerReplicas)+group.MaxReplicas*group.Hosts, math.MaxInt32))
		}
	}
	for pod := range cluster.Pods() {
		if pod.Ray.Head {
			exported.Head.PodName = pod.Name
		} else if pod.Status.Phase == view.PodRunning {
			exported.AvailableWorkerReplicas++
		}
	}
	if at := convert.Timestamp(status.ReadyAt); at != nil {
		exported.StateTransitionTimes = map[rayv1.ClusterState]*metav1.Time{rayv1.Ready: at}
	}
	exported.Conditions = clusterConditions(cluster)
	return exported
}

func clusterConditions(cluster *view.RayCluster) (conditions []metav1.Condition) {
	status := &cluster.Status
	add := func(condition rayv1.RayClusterConditionType, holds bool, reason, message string) {
		conditions = append(conditions, metav1.Condition{
			Type: string(condition), Status: convert.ConditionStatus[metav1.ConditionStatus](holds), Reason: reason, Message: message,
		})
	}
	add(rayv1.HeadPodReady, status.HeadReady, headReason(cluster), "")
	provisioning, suspension := rayv1.RayClusterPodsProvisioning, string(rayv1.RayClusterSuspended)
	if status.Provisioned {
		provisioning = rayv1.AllPodRunningAndReadyFirstTime
	}
	if status.Suspended && cluster.Spec.IdleSuspend {
		suspension = rayv1.RayClusterIdleSuspended
	}
	add(rayv1.RayClusterProvisioned, status.Provisioned, provisioning, "")
	add(rayv1.RayClusterSuspending, status.Suspending, string(rayv1.RayClusterSuspending), "")
	add(rayv1.RayClusterSuspended, status.Suspended, suspension, "")
	if refusal, refused := view.ReasonOf[apiserver.PodsRefused](cluster.Waiting); refused {
		reason := "FailedCreateWorkerPod"
		if refusal.Whose == podsOfRole(true) {
			reason = failedCreateHeadPod
		}
		add(rayv1.RayClusterReplicaFailure, true, reason, refusal.String())
	}
	return conditions
}

const failedCreateHeadPod = "FailedCreateHeadPod"

// headReason is that of FindHeadPodReadyCondition.
func headReason(cluster *view.RayCluster) string {
	head := cluster.Head()
	switch {
	case cluster.Status.HeadReady:
		return rayv1.HeadPodRunningAndReady
	case head == nil:
		return rayv1.HeadPodNotFound
	case head.Status.Node == nil || head.Status.Node.Status.Silent:
		// Only a kubelet gives a reason.
		return rayv1.UnknownReason
	}
	for _, spec := range head.Spec.Containers {
		switch container := head.Container(spec.Name); {
		case container.State == view.ContainerWaiting:
			return cmp.Or(container.Reason, "ContainerCreating")
		case container.State == view.ContainerTerminated && container.Last != nil:
			return container.Last.Reason
		}
	}
	return operator.ContainersNotReady
}
