package kubelet

import (
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

var podKind = convert.Define(convert.Kind[*corev1.Pod, *view.Pod]{
	APIVersion: "v1", Name: "Pod", Resource: "pods", Compile: compilePod, Restore: restorePod, Trim: trimPod, Export: exportPod,
	// KubeRay adds commands, variables and volumes that are of no use to the simulator.
	Shown: "spec.nodeName spec.nodeSelector spec.affinity spec.tolerations spec.schedulerName spec.schedulingGates spec.priority " +
		"spec.priorityClassName spec.restartPolicy spec.overhead spec.containers.name spec.containers.image spec.containers.resources " +
		"spec.containers.restartPolicy spec.initContainers.name spec.initContainers.image spec.initContainers.resources " +
		"status.phase status.reason status.startTime status.nominatedNodeName status.conditions[PodScheduled].message status.conditions[Ready] " +
		"status.conditions[DisruptionTarget] status.containerStatuses.name status.containerStatuses.ready status.containerStatuses.state " +
		"status.containerStatuses.lastState status.containerStatuses.restartCount status.initContainerStatuses.name " +
		"status.initContainerStatuses.state status.initContainerStatuses.lastState status.initContainerStatuses.restartCount " +
		"events[Scheduled] events[FailedScheduling] events[Preempted] events[TriggeredScaleUp] events[Pulling] events[Failed] " +
		"events[Started] events[BackOff] events[Killing]",
})

// placeable is Volcano's reason for a pod that had a node in view.
const placeable = "Schedulable"

// disruptions are the reasons of the condition DisruptionTarget.
var disruptions = []string{corev1.PodReasonPreemptionByScheduler, "EvictionByEvictionAPI", "DeletionByTaintManager", "DeletionByPodGC"}

func compilePod(p *corev1.Pod, r *convert.Review) *view.Pod {
	return &view.Pod{
		Spec: r.PodSpec(&p.Spec, convert.SpecPath), Status: view.NewPodStatus(),
		Runtime: r.Runtime(p), Fails: r.Outcome(p, convert.MetadataPath) == view.Fails,
	}
}

// trimPod keeps what restorePod reads.
func trimPod(p *corev1.Pod) {
	whole := p.Status
	p.ManagedFields, p.Status = nil, corev1.PodStatus{
		Phase: whole.Phase, Reason: whole.Reason, Message: whole.Message, NominatedNodeName: whole.NominatedNodeName,
		StartTime: whole.StartTime, InitContainerStatuses: whole.InitContainerStatuses,
	}
	for _, c := range whole.Conditions {
		if c.Type == corev1.PodReady || c.Type == corev1.DisruptionTarget || c.Type == corev1.PodScheduled && c.Reason != "" {
			p.Status.Conditions = append(p.Status.Conditions, c)
		}
	}
	for _, c := range whole.ContainerStatuses {
		if !c.Ready || c.State.Running == nil || c.LastTerminationState.Terminated != nil {
			p.Status.ContainerStatuses = append(p.Status.ContainerStatuses, c)
		}
	}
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
			status.Ready = holds
			if holds {
				status.ReadyAt = r.At(&c.LastTransitionTime)
			}
		case c.Type == corev1.PodScheduled && slices.Contains(refusals, c.Reason) && !pod.Bound():
			pod.Waiting = r.Observed(r.ObservePod(pod, c.Message), &c.LastTransitionTime)
		case c.Type == corev1.DisruptionTarget && holds:
			status.Reason, pod.End = c.Reason, r.Observed(disrupted{c.Reason, c.Message}, &c.LastTransitionTime)
		}
	}
	if status.Phase == view.PodFailed && p.Status.Reason != "" && p.Status.Message != "" {
		pod.End = r.Observed(disrupted{p.Status.Reason, p.Status.Message}, nil)
	}
	restoreContainers(p, pod, r)
	restoreStage(p, pod)
	if _, ofCluster := pod.Owner.(*view.RayCluster); ofCluster {
		pod.Ray = view.RayMember{Group: p.Labels[view.RayGroupLabel], Head: p.Labels[view.RayNodeTypeLabel] == "head", Joined: status.Ready}
		pod.Ray.ReplicaName = p.Labels[view.RayReplicaNameLabel]
		pod.Ray.Replica, _ = strconv.Atoi(p.Labels[view.RayReplicaLabel])
	}
	observeEvents(p, pod, r)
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

// refusals are the reasons with which a scheduler leaves its message on a pod.
var refusals = []string{corev1.PodReasonUnschedulable, corev1.PodReasonSchedulerError, "SchedulingSkipped", placeable}
