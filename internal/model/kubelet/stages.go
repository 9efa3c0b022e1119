package kubelet

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// advance ends the pod's current stage and begins the next.
func (k *Kubelet) advance(w *worker) {
	pod, timing := w.pod, &k.api.Timing
	enter := func(stage view.Stage, lasting time.Duration) {
		pod.Status.Stage, w.stageBegan = stage, k.api.Now()
		w.timer.Reset(lasting)
	}
	switch stage := pod.Status.Stage; {
	case w.silent():
		w.held = true
	case pod.Deleting && slices.ContainsFunc(w.containers, (*Container).lingers):
		w.reportStopped()
		w.timer.ResetAt(w.graceEnd())
	case pod.Deleting && w.count(view.ContainerRunning) > 0 && w.count(view.ContainerRunning)+w.count(view.ContainerTerminated) > 1:
		w.reportStopped()
		w.timer.Reset(timing.APICall.Draw(&w.stream))
	case pod.Deleting:
		k.api.Remove(pod, pod.End)
	case w.refusal != "":
		k.api.Fail(pod, k.api.Decide(w.refusal))
	case stage == view.CreatingSandbox:
		enter(view.PullingImages, k.pull(w))
	case stage == view.PullingImages && k.unpullable(pod) != nil:
		k.backOffPull(pod, k.unpullable(pod))
	case stage == view.PullingImages:
		enter(view.Initializing, k.runInit(w))
	case stage == view.Initializing && w.unfinishedInit() != nil:
		if c := w.unfinishedInit(); c.state == view.ContainerWaiting && c.timer == nil {
			c.start(w.stageBegan)
		} else {
			c.catchUp()
		}
	case stage == view.Initializing:
		enter(view.StartingContainers, timing.ContainerStart.Draw(&w.stream))
	case stage == view.StartingContainers:
		k.run(w)
	default:
		k.watchOver(w)
	}
}

func (w *worker) silent() bool {
	node := w.pod.Status.Node
	return node == nil || node.Status.Silent || node.Gone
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
	for i := 0; k.api.Emitting() && i < len(pod.Spec.Containers); i++ {
		k.api.Emit(pod, "Started", "Started container %s", pod.Spec.Containers[i].Name)
	}
	w.startContainers(false)
	k.api.Changed(pod, kube.StatusChanged)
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
		k.Complete(pod, pod.Fails)
		return
	case end != view.Never:
		w.timer.ResetAt(end)
	}
	for _, c := range w.containers {
		c.catchUp()
	}
	ready := w.ready()
	w.held = !ready
	if ready && pod.Waiting != nil {
		k.api.Proceed(pod)
	}
	k.api.SetReady(pod, ready)
}

// Complete ends the program of a pod that runs, now. The other containers end with it, unless the kubelet starts it again.
func (k *Kubelet) Complete(pod *view.Pod, fails bool) {
	w, first := view.NoteOf[worker](pod), &pod.Spec.Containers[0]
	if w == nil {
		return
	}
	if fails {
		k.End(pod, first.Name, view.Exited(1), nil)
	}
	if !fails || !shouldRestart(pod.Spec.RestartPolicy, first, 1) {
		w.finish(nil)
	}
}

// endOf is when a running pod ends by itself, and whether that is by its deadline.
func (k *Kubelet) endOf(pod *view.Pod) (end time.Duration, overdue bool) {
	end = view.Never
	if pod.Runtime != view.Never && pod.Container(pod.Spec.Containers[0].Name).State == view.ContainerRunning {
		end = pod.Status.RunningAt + pod.Runtime
	}
	if seconds := pod.Spec.ActiveDeadlineSeconds; seconds != nil && !k.api.Env.NoDeadlines {
		if deadline := pod.Status.ScheduledAt + time.Duration(min(*seconds, 1e9))*time.Second; deadline < end {
			return deadline, true
		}
	}
	return end, false
}
