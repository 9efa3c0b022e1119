package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Process is what runs in a container. The kubelet alone restarts it, backs off, probes and kills.
type Process interface {
	// Start is called again for each restart.
	Start(*Container)
	// Passes answers one of the container's probes.
	Passes(*corev1.Probe) bool
	// Kill is the end of the container or its pod, whether or not the process runs.
	Kill()
}

// Program returns the process for a container of a pod, or nil for one that it does not know.
// A container without a process runs for as long as its pod, and an init container for a drawn time.
type Program func(pod *view.Pod, container string) Process

// unknown is the user's own process, of which nothing is known until a step ends it.
type unknown struct{}

func (unknown) Start(*Container)          {}
func (unknown) Passes(*corev1.Probe) bool { return true }
func (unknown) Kill()                     {}

// Container is a process's hold on the kubelet.
type Container struct {
	// Began is when it started. For an init container, that is when the first of them did.
	Began time.Duration
	// Restored means that it ran already when a dump was taken.
	Restored bool
	// Doomed is set by a process that will exit before any probe could kill it.
	Doomed bool
	// IgnoresSIGTERM is set by a process that has no handler for it, as the first of a container is then spared.
	IgnoresSIGTERM bool
	// Killed is why it is being killed, for its process to read.
	Killed *view.Decision

	worker  *worker
	spec    *corev1.Container
	process Process
	role    role
	state   view.ContainerState
	// up means that its startup probe has passed.
	up bool
	// backOff is the wait before the next restart, and rounds counts those in a row.
	backOff time.Duration
	rounds  int
	// timer restarts a container that waits, and kills one that runs and fails its probe. It is nil until either is due.
	timer *engine.Timer
	// unreported is an end that came while its node was silent.
	unreported func()
}

type role uint8

const (
	regular role = iota
	sidecar
	initial
)

// Install adds a program for the pods that are bound from now on.
func (k *Kubelet) Install(program Program) { k.programs = append(k.programs, program) }

func (w *worker) findProcesses() {
	for spec := range rules.Containers(w.pod.Spec.PodSpec) {
		for _, program := range w.kubelet.programs {
			if process := program(w.pod, spec.Name); process != nil {
				w.add(spec, process)
				break
			}
		}
	}
}

func (w *worker) add(spec *corev1.Container, process Process) *Container {
	c := &Container{worker: w, spec: spec, process: process}
	if slices.ContainsFunc(w.pod.Spec.InitContainers, func(other corev1.Container) bool { return other.Name == spec.Name }) {
		c.role = initial
		if rules.IsSidecar(spec) {
			c.role = sidecar
		}
	}
	w.containers = append(w.containers, c)
	return c
}

// container finds one by name, or returns nil. One without a process is taken up only now.
func (w *worker) container(name string) *Container {
	if i := slices.IndexFunc(w.containers, func(c *Container) bool { return c.spec.Name == name }); i >= 0 {
		return w.containers[i]
	}
	for spec := range rules.LastingContainers(w.pod.Spec.PodSpec) {
		if spec.Name == name && w.pod.Status.Phase == view.PodRunning {
			c := w.add(spec, unknown{})
			c.state, c.Began = view.ContainerRunning, w.pod.Status.RunningAt
			return c
		}
	}
	return nil
}

// End kills a container that runs.
func (k *Kubelet) End(pod *view.Pod, name string, end view.Termination, why *view.Decision) {
	w := view.NoteOf[worker](pod)
	if w == nil {
		return
	}
	c := w.container(name)
	if c != nil {
		c.Kill(end, why)
	}
}

func (c *Container) start(began time.Duration) {
	c.state, c.Began, c.up = view.ContainerRunning, began, false
	c.process.Start(c)
	c.watchHealth()
}

// Exit is the process's own end. Why may be nil.
func (c *Container) Exit(code int, why *view.Decision) { c.end(view.Exited(code), why) }

// Kill is an end that the process did not choose.
func (c *Container) Kill(end view.Termination, why *view.Decision) {
	if c.state == view.ContainerRunning && c.worker.pod.Active() {
		c.Killed = why
		c.process.Kill()
		c.Killed = nil
		c.end(end, why)
	}
}

func (c *Container) end(end view.Termination, why *view.Decision) {
	w, api := c.worker, c.worker.kubelet.api
	pod := w.pod
	if c.state != view.ContainerRunning || !pod.Active() {
		return
	}
	if w.silent() {
		w.held, c.unreported = true, func() { c.end(end, why) }
		return
	}
	c.state, c.Restored, c.unreported = view.ContainerTerminated, false, nil
	c.stopTimer()
	if c.role == initial && end.ExitCode == 0 {
		w.timer.Reset(0)
		return
	}
	status := pod.Container(c.spec.Name)
	end.At = api.Now()
	status.State, status.Last = view.ContainerTerminated, &end
	restarts := shouldRestart(pod.Spec.RestartPolicy, c.spec, end.ExitCode)
	if restarts {
		c.scheduleRestart(&status)
	}
	pod.SetContainer(status)
	trouble := api.DecideBecause(containerTrouble{status}, why)
	switch last := c.role == initial || len(pod.Spec.Containers) == w.count(view.ContainerTerminated); {
	case !restarts && last:
		w.finish(trouble)
	default:
		pod.Status.Stage = min(pod.Status.Stage, view.AwaitingReadiness)
		if end.ExitCode != 0 || restarts || pod.Waiting == nil {
			api.Wait(pod, "ContainerExited", trouble)
		}
		api.SetReady(pod, false)
		api.Changed(pod, kube.StatusChanged|kube.ContainerEnded)
	}
}

// lingers reports whether the container of a deleted pod runs on until the grace period is over.
func (c *Container) lingers() bool {
	api := c.worker.kubelet.api
	return c.IgnoresSIGTERM && c.state == view.ContainerRunning && !api.Timing.Instant && api.Now() < c.worker.graceEnd()
}

func (w *worker) graceEnd() time.Duration { return w.pod.DeletedAt + kube.GracePeriod(w.pod) }

// reportStopped is the status that a deleted pod of several containers has for a moment, as they do not all end at once.
func (w *worker) reportStopped() {
	const sigterm = 143
	for _, c := range w.containers {
		if c.state != view.ContainerRunning || c.lingers() {
			continue
		}
		c.state = view.ContainerTerminated
		c.stopTimer()
		c.process.Kill()
		status, end := w.pod.Container(c.spec.Name), view.Exited(sigterm)
		end.At = w.kubelet.api.Now()
		status.State, status.Last = view.ContainerTerminated, &end
		w.pod.SetContainer(status)
	}
	w.kubelet.api.SetReady(w.pod, false)
}

// finish ends the pod, well unless a container has ended badly for good. Why is that of the last to end, or nil.
func (w *worker) finish(why *view.Decision) {
	failed := func(d *view.Decision) bool {
		trouble, _ := view.ReasonOf[containerTrouble](d)
		return trouble.State == view.ContainerTerminated && trouble.Last.ExitCode != 0
	}
	switch api := w.kubelet.api; {
	case failed(why):
		api.Fail(w.pod, why)
	case failed(w.pod.Waiting):
		api.Fail(w.pod, w.pod.Waiting)
	default:
		api.Succeed(w.pod)
	}
}

// isFirst reports whether it is the container that the pod's Runtime is about.
func (c *Container) isFirst() bool { return c.spec.Name == c.worker.pod.Spec.Containers[0].Name }

// count leaves out init containers and sidecars.
func (w *worker) count(state view.ContainerState) (n int) {
	for _, c := range w.containers {
		if c.role == regular && c.state == state {
			n++
		}
	}
	return n
}

// unfinishedInit is the first init container whose process has yet to end well, or nil.
func (w *worker) unfinishedInit() *Container {
	for _, c := range w.containers {
		if c.role == initial && c.state != view.ContainerTerminated {
			return c
		}
	}
	return nil
}

func (w *worker) startContainers(restored bool) {
	for _, c := range w.containers {
		if c.role != initial && w.pod.Container(c.spec.Name).State != view.ContainerTerminated {
			c.Restored = restored
			c.start(w.kubelet.api.Now())
		}
	}
}
