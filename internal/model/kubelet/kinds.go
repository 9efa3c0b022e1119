package kubelet

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

var podKind = convert.Define(convert.Kind[*corev1.Pod, *view.Pod]{
	APIVersion: "v1", Name: "Pod", Resource: "pods", Compile: compilePod, Restore: restorePod, Export: exportPod,
})

func compilePod(p *corev1.Pod, r *convert.Review) *view.Pod {
	return &view.Pod{Spec: r.PodSpec(&p.Spec, convert.SpecPath), Status: view.NewPodStatus(), Runtime: r.Runtime(p)}
}

func restorePod(p *corev1.Pod, pod *view.Pod, r *convert.Restorer) {
	status := &pod.Status
	if p.Status.Phase != "" && p.Status.Phase != corev1.PodUnknown {
		status.Phase = p.Status.Phase
	}
	status.NodeName, status.NominatedNode, status.Reason = p.Spec.NodeName, p.Status.NominatedNodeName, p.Status.Reason
	status.Node = convert.Restored[*view.Node](r, view.Key{Name: p.Spec.NodeName})
	// A dump that was trimmed by hand may have no conditions.
	status.Ready = status.Phase == view.PodRunning
	if pod.Bound() {
		status.ScheduledAt = r.At(p.Status.StartTime)
		if status.ScheduledAt == view.Never {
			status.ScheduledAt = pod.Created
		}
	}
	for _, c := range p.Status.Conditions {
		switch holds := c.Status == corev1.ConditionTrue; {
		case c.Type == corev1.PodReady:
			if status.Ready = holds; holds {
				status.ReadyAt = r.At(&c.LastTransitionTime)
			}
		case c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable && !pod.Bound():
			pod.Waiting = r.Observed(r.ObservePod(pod, c.Message), &c.LastTransitionTime)
		case c.Type == corev1.DisruptionTarget && holds:
			status.Reason, pod.End = c.Reason, r.Observed(disrupted{c.Reason, c.Message}, &c.LastTransitionTime)
		}
	}
	restoreContainers(p, pod, r)
	restoreStage(p, pod)
	if _, ofCluster := pod.Owner.(*view.RayCluster); ofCluster {
		pod.Ray = view.RayMember{Group: p.Labels[view.RayGroupLabel], Head: p.Labels[view.RayNodeTypeLabel] == "head", Joined: status.Ready}
		pod.Ray.Replica, _ = strconv.Atoi(p.Labels[view.RayReplicaLabel])
	}
}

func restoreStage(p *corev1.Pod, pod *view.Pod) {
	status := &pod.Status
	switch {
	case status.Ready:
		status.Stage, status.RunningAt = view.Started, status.ScheduledAt
	case status.Phase == view.PodRunning:
		status.Stage, status.RunningAt = view.AwaitingReadiness, status.ScheduledAt
	case slices.ContainsFunc(p.Status.InitContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Running != nil }):
		status.Stage = view.Initializing
	case pod.Bound():
		status.Stage = view.CreatingSandbox
	}
}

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
		p.Status.Conditions = []corev1.PodCondition{unscheduled}
	}
	return p
}
