package lab

import (
	"errors"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func setRunning(pod *corev1.Pod, state PodState, started metav1.Time) {
	status := &pod.Status
	status.Phase, status.StartTime = corev1.PodRunning, &started
	status.PodIP, status.PodIPs = state.IP, []corev1.PodIP{{IP: state.IP}}
	before := status.ContainerStatuses
	status.ContainerStatuses = nil
	for i, container := range pod.Spec.Containers {
		next := corev1.ContainerStatus{Name: container.Name, Image: container.Image}
		if i < len(before) && before[i].State.Terminated != nil && pod.Spec.RestartPolicy == corev1.RestartPolicyNever {
			next = before[i] // The API server lets none come back.
		} else if err, exited := state.Exited[container.Name]; exited {
			next.State.Terminated = termination(err, started)
		} else {
			next.State.Running, next.Ready, next.Started = &corev1.ContainerStateRunning{StartedAt: started}, state.Ready, new(true)
		}
		status.ContainerStatuses = append(status.ContainerStatuses, next)
	}
	// The scheduler's word on an earlier attempt can arrive after the binding.
	setCondition(status, corev1.PodScheduled, true)
	setCondition(status, corev1.PodInitialized, true)
	setReady(status, state.Ready && len(state.Exited) == 0)
}

func setEnded(pod *corev1.Pod, err error, started metav1.Time) {
	status := &pod.Status
	status.Phase = corev1.PodSucceeded
	if termination(err, started).ExitCode != 0 {
		status.Phase = corev1.PodFailed
	}
	for i := range status.ContainerStatuses {
		if container := &status.ContainerStatuses[i]; container.State.Terminated == nil {
			container.State, container.Ready, container.Started = corev1.ContainerState{Terminated: termination(err, started)}, false, new(false)
		}
	}
	setReady(status, false)
}

func termination(err error, started metav1.Time) *corev1.ContainerStateTerminated {
	ended := &corev1.ContainerStateTerminated{Reason: "Completed", StartedAt: started, FinishedAt: metav1.Now()}
	if fault, ok := errors.AsType[ending](err); ok {
		ended.ExitCode, ended.Reason = int32(fault.ExitCode), fault.Reason
	} else if err != nil {
		ended.ExitCode, ended.Reason, ended.Message = 1, "Error", err.Error()
	}
	return ended
}

func setReady(status *corev1.PodStatus, ready bool) {
	setCondition(status, corev1.ContainersReady, ready)
	setCondition(status, corev1.PodReady, ready)
}

func setCondition(status *corev1.PodStatus, kind corev1.PodConditionType, holds bool) {
	next := corev1.PodCondition{Type: kind, Status: corev1.ConditionFalse, LastTransitionTime: metav1.Now()}
	if holds {
		next.Status = corev1.ConditionTrue
	} else {
		next.Reason = "ContainersNotReady"
	}
	switch i := slices.IndexFunc(status.Conditions, func(c corev1.PodCondition) bool { return c.Type == kind }); {
	case i < 0:
		status.Conditions = append(status.Conditions, next)
	case status.Conditions[i].Status != next.Status:
		status.Conditions[i] = next
	}
}

func setUnpullable(pod *corev1.Pod, image string) {
	waiting := func(containers []corev1.Container) (statuses []corev1.ContainerStatus) {
		for _, c := range containers {
			state := &corev1.ContainerStateWaiting{Reason: "ContainerCreating"}
			if c.Image == image {
				state.Reason, state.Message = "ImagePullBackOff", fmt.Sprintf("Back-off pulling image %q", image)
			}
			statuses = append(statuses, corev1.ContainerStatus{Name: c.Name, Image: c.Image, State: corev1.ContainerState{Waiting: state}})
		}
		return statuses
	}
	pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses = waiting(pod.Spec.InitContainers), waiting(pod.Spec.Containers)
}
