package kubelet

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// restoreContainers keeps the statuses that say more than the pod's phase. The first that is in trouble is why the pod waits.
func restoreContainers(p *corev1.Pod, pod *view.Pod, r *convert.Restorer) {
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		status := observeContainer(&c, r)
		if status.Last == nil && status.Reason == "" {
			continue
		}
		pod.SetContainer(status)
		switch trouble := (&view.Decision{Reason: containerTrouble{status}, Observed: true}); {
		case !inTrouble(status, c.Ready) || !pod.Bound():
		case pod.Ended():
			pod.End = cmp.Or(pod.End, trouble)
		case pod.Waiting == nil && !pod.Deleting:
			pod.Waiting, pod.Status.Ready = trouble, false
		}
	}
}

func observeContainer(c *corev1.ContainerStatus, r *convert.Restorer) view.ContainerStatus {
	status := view.ContainerStatus{Name: c.Name, State: view.ContainerRunning, Restarts: int(c.RestartCount)}
	if ended := cmp.Or(c.State.Terminated, c.LastTerminationState.Terminated); ended != nil {
		status.Last = &view.Termination{ExitCode: int(ended.ExitCode), Reason: ended.Reason, At: r.Ended(&ended.FinishedAt)}
	}
	switch waiting := c.State.Waiting; {
	case c.State.Terminated != nil:
		status.State = view.ContainerTerminated
	case waiting != nil:
		status.State = view.ContainerWaiting
		if waiting.Reason != "ContainerCreating" && waiting.Reason != "PodInitializing" {
			status.Reason, status.Message = waiting.Reason, waiting.Message
		}
	}
	return status
}

// inTrouble knows a crash loop at any point: a dump may catch it waiting, terminated, or running once more.
func inTrouble(c view.ContainerStatus, ready bool) bool {
	switch c.State {
	case view.ContainerWaiting:
		return c.Reason != ""
	case view.ContainerTerminated:
		return c.Last.ExitCode != 0
	}
	return !ready && c.Restarts > 1 && c.Last.At > -backOffExpires
}

func exportContainers(pod *view.Pod, into *corev1.PodStatus) {
	for _, c := range pod.Status.Containers {
		status := corev1.ContainerStatus{Name: c.Name, RestartCount: int32(c.Restarts), Ready: pod.Status.Ready}
		if c.Last != nil {
			status.LastTerminationState.Terminated = &corev1.ContainerStateTerminated{
				ExitCode: int32(c.Last.ExitCode), Reason: c.Last.Reason, FinishedAt: *convert.Timestamp(c.Last.At),
			}
		}
		switch c.State {
		case view.ContainerWaiting:
			status.State.Waiting = &corev1.ContainerStateWaiting{Reason: c.Reason, Message: c.Message}
		case view.ContainerRunning:
			status.State.Running = &corev1.ContainerStateRunning{}
		case view.ContainerTerminated:
			status.State, status.LastTerminationState = status.LastTerminationState, corev1.ContainerState{}
		}
		if slices.ContainsFunc(pod.Spec.InitContainers, func(init corev1.Container) bool { return init.Name == c.Name }) {
			into.InitContainerStatuses = append(into.InitContainerStatuses, status)
		} else {
			into.ContainerStatuses = append(into.ContainerStatuses, status)
		}
	}
}
