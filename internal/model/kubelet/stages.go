package kubelet

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// advance ends the pod's current stage and begins the next.
func (k *Kubelet) advance(w *worker) {
	pod, timing := w.pod, k.api.Timing
	node := pod.Status.Node
	enter := func(stage view.Stage, lasting time.Duration) {
		pod.Status.Stage, w.stageBegan = stage, k.api.Now()
		w.timer.Reset(lasting)
	}
	switch stage := pod.Status.Stage; {
	case node == nil || node.Status.Silent || node.Gone:
		w.held = true
	case pod.Deleting:
		k.api.Remove(pod, pod.End)
	case w.refusal != "":
		k.api.Fail(pod, k.api.Decide(w.refusal))
	case stage == view.CreatingSandbox:
		enter(view.PullingImages, k.pull(w))
	case stage == view.PullingImages:
		enter(view.Initializing, k.runInit(w))
	case stage == view.Initializing && w.unfinishedInit() != nil:
		if c := w.unfinishedInit(); c.state == view.ContainerWaiting && c.restart == nil {
			c.start(w.stageBegan)
		}
	case stage == view.Initializing:
		enter(view.StartingContainers, timing.ContainerStart.Draw(&w.stream))
	case stage == view.StartingContainers:
		k.run(w)
	default:
		k.watchOver(w)
	}
}

// runInit is how long the init containers take, one after another. A sidecar only has to start.
func (k *Kubelet) runInit(w *worker) time.Duration {
	var total time.Duration
	for i := range w.pod.Spec.InitContainers {
		if rules.IsSidecar(&w.pod.Spec.InitContainers[i]) {
			total += k.api.Timing.ContainerStart.Draw(&w.stream)
		} else {
			total += k.api.Timing.InitContainer.Draw(&w.stream)
		}
	}
	return total
}

func (k *Kubelet) run(w *worker) {
	pod := w.pod
	k.api.State.SetPhase(pod, view.PodRunning)
	pod.Status.Stage, pod.Status.RunningAt = view.AwaitingReadiness, k.api.Now()
	// Probes tick from when the kubelet first saw the pod.
	w.stageBegan = pod.Status.ScheduledAt
	w.scheduleProbe()
	k.api.Event(pod, "Started", "")
	w.startContainers(false)
	k.api.Changed(pod, kube.StatusChanged)
}

// scheduleProbe skips the probes within the initial delay of a container that starts now.
func (w *worker) scheduleProbe() {
	api := w.kubelet.api
	first := api.Now()
	if delay, period := readinessProbe(w.pod.Spec); delay >= 0 && !api.Timing.Instant {
		first = engine.NextTick(first+delay, w.stageBegan, period)
	}
	end, _ := w.kubelet.endOf(w.pod)
	w.held = false
	w.timer.ResetAt(min(first, end))
}

// watchOver probes a running pod, and ends it when its time is up.
func (k *Kubelet) watchOver(w *worker) {
	pod := w.pod
	end, overdue := k.endOf(pod)
	switch {
	case end <= k.api.Now() && overdue:
		k.api.Fail(pod, k.api.Decide(deadlineExceeded{}))
		return
	case end <= k.api.Now():
		k.api.Succeed(pod)
		return
	case end != view.Never:
		w.timer.ResetAt(end)
	}
	ready := w.ready()
	w.held = !ready
	if ready && pod.Waiting != nil {
		k.api.Proceed(pod)
	}
	k.api.SetReady(pod, ready)
}

// endOf is when a running pod ends by itself, and whether that is by its deadline.
func (k *Kubelet) endOf(pod *view.Pod) (end time.Duration, overdue bool) {
	end = view.Never
	if pod.Runtime != view.Never {
		end = pod.Status.RunningAt + pod.Runtime
	}
	if seconds := pod.Spec.ActiveDeadlineSeconds; seconds != nil && !k.api.Env.NoDeadlines {
		if deadline := pod.Status.ScheduledAt + time.Duration(min(*seconds, 1e9))*time.Second; deadline < end {
			return deadline, true
		}
	}
	return end, false
}

// readinessProbe is the probe that passes last. Its delay is negative for a pod without any, which is ready at once.
func readinessProbe(spec *view.PodSpec) (delay, period time.Duration) {
	const defaultPeriod = 10 * time.Second
	delay, period = -1, defaultPeriod
	for c := range rules.LastingContainers(spec.PodSpec) {
		for _, probe := range [...]*corev1.Probe{c.StartupProbe, c.ReadinessProbe} {
			if probe == nil {
				continue
			}
			every := defaultPeriod
			if probe.PeriodSeconds > 0 {
				every = time.Duration(probe.PeriodSeconds) * time.Second
			}
			if first := time.Duration(probe.InitialDelaySeconds)*time.Second + time.Duration(min(max(probe.SuccessThreshold, 1), 1000)-1)*every; first > delay {
				delay, period = first, every
			}
		}
	}
	return delay, period
}
