package kubelet

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func exportPod(pod *view.Pod, _ *view.State) *corev1.Pod {
	status := pod.Status
	p := &corev1.Pod{Spec: *pod.Spec.PodSpec, Status: corev1.PodStatus{Phase: status.Phase, NominatedNodeName: status.NominatedNode}}
	p.Spec.NodeName = status.NodeName
	if status.Phase == view.PodFailed {
		p.Status.Reason = status.Reason
	}
	exportContainers(pod, &p.Status)
	unscheduled := corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionFalse}
	switch {
	case pod.Bound():
		p.Status.StartTime = convert.Timestamp(status.ScheduledAt)
		ready := corev1.PodCondition{Type: corev1.PodReady, Status: convert.ConditionStatus[corev1.ConditionStatus](status.Ready)}
		if at := convert.Timestamp(status.ReadyAt); at != nil {
			ready.LastTransitionTime = *at
		}
		p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}, ready}
	case len(p.Spec.SchedulingGates) > 0:
		unscheduled.Reason, unscheduled.Message = corev1.PodReasonSchedulingGated, "Scheduling is blocked due to non-empty scheduling gates"
		p.Status.Conditions = []corev1.PodCondition{unscheduled}
	case pod.Waiting != nil:
		unscheduled.Reason, unscheduled.Message = corev1.PodReasonUnschedulable, pod.Waiting.Message()
		if pod.Placeable() {
			unscheduled.Reason = placeable
		} else if why, other := view.ReasonOf[view.NotForNodes](pod.Waiting); other {
			unscheduled.Reason = why.ConditionReason()
		}
		if unscheduled.Reason != "" {
			p.Status.Conditions = []corev1.PodCondition{unscheduled}
		}
	}
	latest := status.Reason
	if loss, lost := view.ReasonOf[view.Loss](pod.End); lost && !slices.Contains(disruptions, latest) {
		latest = loss.PodReason()
	}
	if slices.Contains(disruptions, latest) {
		p.Status.Conditions = append(p.Status.Conditions, corev1.PodCondition{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue, Reason: latest})
	}
	return p
}

func exportContainers(pod *view.Pod, into *corev1.PodStatus) {
	for i := 0; pod.Bound() && i < len(pod.Spec.InitContainers); i++ {
		spec := &pod.Spec.InitContainers[i]
		status := pod.Container(spec.Name)
		if status.State == view.ContainerRunning && pod.Status.Phase == view.PodRunning && !rules.IsSidecar(spec) {
			status.State, status.Last = view.ContainerTerminated, nil
		}
		into.InitContainerStatuses = append(into.InitContainerStatuses, exportContainer(pod, status))
	}
	for i := 0; pod.Bound() && i < len(pod.Spec.Containers); i++ {
		into.ContainerStatuses = append(into.ContainerStatuses, exportContainer(pod, pod.Container(pod.Spec.Containers[i].Name)))
	}
}

func exportContainer(pod *view.Pod, c view.ContainerStatus) corev1.ContainerStatus {
	// In a pod that is not ready, a container is unless it is the one in trouble.
	trouble, known := view.ReasonOf[containerTrouble](pod.Waiting)
	ready := c.State == view.ContainerRunning && (pod.Status.Ready || known && trouble.Name != c.Name)
	status := corev1.ContainerStatus{Name: c.Name, Image: imageOf(pod, c.Name), RestartCount: int32(c.Restarts), Ready: ready}
	if c.Last != nil {
		status.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{
			ExitCode: int32(c.Last.ExitCode), Reason: c.Last.Reason, FinishedAt: *convert.Timestamp(c.Last.At),
		}
	}
	switch {
	case c.State == view.ContainerWaiting && len(pod.Spec.InitContainers) > 0:
		status.State.Waiting = &corev1.ContainerStateWaiting{Reason: cmp.Or(c.Reason, "PodInitializing"), Message: c.Message}
	case c.State == view.ContainerWaiting:
		status.State.Waiting = &corev1.ContainerStateWaiting{Reason: cmp.Or(c.Reason, "ContainerCreating"), Message: c.Message}
	case c.State == view.ContainerRunning && !pod.Ended():
		status.State.Running = &corev1.ContainerStateRunning{}
	case c.State == view.ContainerTerminated && c.Last != nil:
		status.State, status.LastTerminationState = status.LastTerminationState, corev1.ContainerState{}
	case pod.Status.Phase == view.PodFailed:
		status.State.Terminated = &corev1.ContainerStateTerminated{ExitCode: view.Killed, Reason: "Error"}
	default:
		status.State.Terminated = &corev1.ContainerStateTerminated{Reason: "Completed"}
	}
	return status
}
