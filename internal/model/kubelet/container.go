package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// Process is what runs in a container. The kubelet alone restarts it, backs off, probes and kills.
type Process interface {
	// Start is called again for each restart.
	Start(*Container)
	// Ready answers the readiness probe.
	Ready() bool
	// Kill is the end of the pod, whether or not the process runs.
	Kill()
}

// Program returns the process for a container of a pod, or nil for one that it does not know.
// A container without a process runs for as long as its pod, and an init container for a drawn time.
type Program func(pod *view.Pod, container string) Process

// The kubelet's back-off between restarts, which a container that has run for long enough begins anew.
const (
	firstBackOff   = 10 * time.Second
	longestBackOff = 5 * time.Minute
	backOffExpires = 2 * longestBackOff
)

// Container is a process's hold on the kubelet.
type Container struct {
	// Began is when it started. For an init container, that is when the first of them did.
	Began time.Duration
	// Restored means that it ran already when a dump was taken.
	Restored bool

	worker  *worker
	name    string
	process Process
	init    bool
	state   view.ContainerState
	backOff time.Duration
	restart *engine.Timer
}

// Install adds a program for the pods that are bound from now on.
func (k *Kubelet) Install(program Program) { k.programs = append(k.programs, program) }

func (w *worker) findProcesses(containers []corev1.Container, init bool) {
	for i := range containers {
		for _, program := range w.kubelet.programs {
			if process := program(w.pod, containers[i].Name); process != nil {
				w.containers = append(w.containers, &Container{worker: w, name: containers[i].Name, process: process, init: init})
				break
			}
		}
	}
}

func (c *Container) start(began time.Duration) {
	c.state, c.Began = view.ContainerRunning, began
	c.process.Start(c)
}

// Exit ends the process. Why is nil for an exit code of 0.
func (c *Container) Exit(code int, why *view.Decision) {
	w, api := c.worker, c.worker.kubelet.api
	pod := w.pod
	if c.state != view.ContainerRunning || !pod.Active() {
		return
	}
	c.state, c.Restored = view.ContainerTerminated, false
	if c.init && code == 0 {
		w.timer.Reset(0)
		return
	}
	status := pod.Container(c.name)
	status.State, status.Last = view.ContainerTerminated, &view.Termination{ExitCode: code, Reason: "Error", At: api.Now()}
	if code == 0 {
		status.Last.Reason = "Completed"
	}
	restarts := shouldRestart(pod.Spec.RestartPolicy, code)
	if restarts {
		c.scheduleRestart(&status)
	}
	pod.SetContainer(status)
	trouble := api.DecideBecause(containerTrouble{status}, why)
	switch last := c.init || len(pod.Spec.Containers) == w.count(view.ContainerTerminated); {
	case !restarts && last && code == 0:
		api.Succeed(pod)
	case !restarts && last:
		api.Fail(pod, trouble)
	default:
		pod.Status.Stage = min(pod.Status.Stage, view.AwaitingReadiness)
		api.Wait(pod, "ContainerExited", trouble)
		api.SetReady(pod, false)
		api.Changed(pod, kube.StatusChanged)
	}
}

// shouldRestart is ShouldContainerBeRestarted.
func shouldRestart(policy corev1.RestartPolicy, code int) bool {
	return policy != corev1.RestartPolicyNever && (code != 0 || policy != corev1.RestartPolicyOnFailure)
}

// scheduleRestart is doBackOff: the first restart comes at once.
func (c *Container) scheduleRestart(status *view.ContainerStatus) {
	w, api := c.worker, c.worker.kubelet.api
	if api.Now()-c.Began > backOffExpires {
		c.backOff = 0
	}
	if c.backOff > 0 {
		status.State, status.Reason = view.ContainerWaiting, "CrashLoopBackOff"
	}
	if c.restart == nil {
		c.restart = api.NewTimer(component, c.startAgain)
	}
	c.restart.Reset(c.backOff + api.Timing.ContainerStart.Draw(&w.stream))
	c.state, c.backOff = view.ContainerWaiting, min(max(2*c.backOff, firstBackOff), longestBackOff)
}

func (c *Container) startAgain() {
	w, api := c.worker, c.worker.kubelet.api
	if w.pod.Deleting {
		return
	}
	status := w.pod.Container(c.name)
	status.State, status.Reason, status.Restarts = view.ContainerRunning, "", status.Restarts+1
	w.pod.SetContainer(status)
	api.Event(w.pod, "Restarted", "container %s", c.name)
	if !c.init {
		w.scheduleProbe()
	}
	c.start(api.Now())
	api.Changed(w.pod, kube.StatusChanged)
}

// Reprobe says that the process may answer its probe otherwise, which the pod shows at the next one.
// Probes that would change nothing are not played.
func (c *Container) Reprobe() {
	w, api := c.worker, c.worker.kubelet.api
	if !w.pod.Active() {
		return
	}
	_, period := readinessProbe(w.pod.Spec)
	next := engine.NextTick(api.Now(), w.stageBegan, period)
	if api.Timing.Instant {
		next = api.Now()
	}
	if w.held {
		w.held = false
		w.timer.ResetAt(next)
	} else if w.pod.Status.Stage == view.Started && w.pod.Status.Ready != w.ready() {
		w.timer.NoLaterThan(next)
	}
}

func (c *Container) kill() {
	if c.restart != nil {
		c.restart.Stop()
	}
	c.process.Kill()
}

// count leaves out init containers.
func (w *worker) count(state view.ContainerState) (n int) {
	for _, c := range w.containers {
		if !c.init && c.state == state {
			n++
		}
	}
	return n
}

// unfinishedInit is the first init container whose process has yet to end well, or nil.
func (w *worker) unfinishedInit() *Container {
	for _, c := range w.containers {
		if c.init && c.state != view.ContainerTerminated {
			return c
		}
	}
	return nil
}

func (w *worker) startContainers(restored bool) {
	for _, c := range w.containers {
		if !c.init {
			c.Restored = restored
			c.start(w.kubelet.api.Now())
		}
	}
}

func (w *worker) ready() bool {
	return !slices.ContainsFunc(w.containers, func(c *Container) bool {
		return !c.init && (c.state != view.ContainerRunning || !c.process.Ready())
	})
}
