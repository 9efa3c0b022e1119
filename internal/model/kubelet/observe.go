package kubelet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// restoreContainers keeps the statuses that say more than the pod's phase. The first that is in trouble is why the pod waits.
func restoreContainers(p *corev1.Pod, pod *view.Pod, r *convert.Restorer) {
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		status := observeContainer(&c, r)
		if c.State.Running != nil && !c.Ready {
			pod.Status.Awaited = cmp.Or(pod.Status.Awaited, c.Name)
		}
		if status.Last == nil && status.Reason == "" {
			continue
		}
		pod.SetContainer(status)
		switch trouble := (&view.Decision{Reason: containerTrouble{status}, Because: observeProbeKill(p, &c, r), Observed: true}); {
		case !inTrouble(status, c.Ready) || !pod.Bound():
		case pod.Ended():
			pod.End = cmp.Or(pod.End, trouble)
		case pod.Waiting == nil && !pod.Deleting:
			pod.Waiting, pod.Status.Ready = trouble, false
		}
	}
}

// observeProbeKill finds the Event that says why the kubelet last killed a container, or returns nil.
func observeProbeKill(p *corev1.Pod, c *corev1.ContainerStatus, r *convert.Restorer) *view.Decision {
	for _, event := range slices.Backward(r.Events(p)) {
		if kill := probeKillText.FindStringSubmatch(event.Message); kill != nil && kill[1] == c.Name {
			return r.Observed(probeFailed{kind: kill[2]}, &event.LastTimestamp)
		}
	}
	return nil
}

var (
	probeKillText = regexp.MustCompile(`^Container (\S+) failed (liveness|startup) probe`)
	missingText   = regexp.MustCompile(`(secret|configmap|persistentvolumeclaim)s? ("[^"]+") not found`)
)

// observeMissing names the object that a message says is not there, as in `Secret "creds"`, or is "".
func observeMissing(message string) string {
	kinds := map[string]string{"secret": "Secret", "configmap": "ConfigMap", "persistentvolumeclaim": "PersistentVolumeClaim"}
	if parts := missingText.FindStringSubmatch(message); parts != nil {
		return kinds[parts[1]] + " " + parts[2]
	}
	return ""
}

// observeEvents finds what holds a pod up where no container says so.
func observeEvents(p *corev1.Pod, pod *view.Pod, r *convert.Restorer) {
	if !pod.Bound() || !pod.Active() || pod.Waiting != nil || pod.Status.Ready {
		return
	}
	if pod.Status.Stage == view.CreatingSandbox {
		observeSetUp(p, pod, r)
		return
	}
	// KubeRay's own liveness probe gives Ray this long. A RayService's worker without a replica is never ready, and is well.
	const longEnough = 10 * time.Minute
	i := slices.IndexFunc(p.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.PodReady })
	if i < 0 || pod.Status.Phase != view.PodRunning || pod.ProbesServe() {
		return
	}
	unready := probeFails{since: r.Ended(&p.Status.Conditions[i].LastTransitionTime)}
	for _, c := range p.Status.ContainerStatuses {
		if c.State.Running != nil && !c.Ready {
			unready.since = max(unready.since, r.Ended(&c.State.Running.StartedAt))
		}
	}
	for _, event := range r.Events(p) {
		if event.Reason == "Unhealthy" {
			unready.message = strings.TrimSpace(event.Message)
		}
	}
	if unready.since < -longEnough && pod.Status.Awaited != "" {
		pod.Waiting = &view.Decision{At: unready.since, Reason: unready, Observed: true}
	}
}

func observeSetUp(p *corev1.Pod, pod *view.Pod, r *convert.Restorer) {
	var failure *corev1.Event
	for _, event := range r.Events(p) {
		switch event.Reason {
		case "FailedMount", "FailedAttachVolume", "FailedMapVolume", "FailedCreatePodSandBox", "NetworkNotReady", "FailedPrepareDynamicResources":
			// The kubelet's timeout says less than the failure behind it.
			if failure == nil || !strings.HasPrefix(event.Message, "Unable to attach or mount volumes") {
				failure = event
			}
		case "Pulling":
			failure, pod.Status.Stage = nil, view.PullingImages
		case "Pulled", "Created", "Started":
			failure = nil
		}
	}
	if failure != nil {
		brief := observeMissing(failure.Message) == "" && pod.Status.ScheduledAt > -time.Minute
		pod.Waiting = r.Observed(setUpFails{failure, brief}, &failure.LastTimestamp)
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
