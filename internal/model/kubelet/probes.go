package kubelet

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Probes that would change nothing are not played. A process says when its answer may have changed.

// Reprobe says that the process may answer its probes otherwise, which the pod shows at the next one.
func (c *Container) Reprobe() {
	w, api := c.worker, c.worker.kubelet.api
	if !w.pod.Active() {
		return
	}
	c.watchHealth()
	_, period := readinessProbe(w.pod.Spec)
	next := engine.NextTick(api.Now(), w.stageBegan, period)
	if probe := c.spec.ReadinessProbe; probe != nil && w.pod.Status.Ready {
		next += time.Duration(rules.ProbeFailures(probe)-1) * period
	}
	if api.Timing.Instant {
		next = api.Now()
	}
	switch {
	case w.held:
		w.held = false
		w.timer.ResetAt(next)
	case w.pod.Status.Stage != view.Started:
	case w.pod.Status.Ready != w.ready():
		w.timer.NoLaterThan(next)
	case w.pod.Status.Ready && w.timer.IsSet():
		// The failures so far are forgiven.
		w.timer.NoLaterThan(api.Now())
	}
}

func (c *Container) passes(probe *corev1.Probe) bool { return probe == nil || c.process.Passes(probe) }

func (w *worker) ready() bool {
	return !slices.ContainsFunc(w.containers, func(c *Container) bool {
		return c.role != initial && (c.state != view.ContainerRunning || !c.up && !c.passes(c.spec.StartupProbe) || !c.passes(c.spec.ReadinessProbe))
	})
}

// guard is the probe whose failures kill the container: the startup probe until that has passed, and then the liveness probe.
func (c *Container) guard() (kind string, probe *corev1.Probe) {
	if !c.up {
		return "Startup", c.spec.StartupProbe
	}
	return "Liveness", c.spec.LivenessProbe
}

// watchHealth sets the timer for the last failure that the guard allows, or stops it.
func (c *Container) watchHealth() {
	w, api := c.worker, c.worker.kubelet.api
	if c.state != view.ContainerRunning || c.role == initial || c.Doomed || c.unreported != nil || api.Timing.Instant {
		return
	}
	if !c.up && c.passes(c.spec.StartupProbe) {
		c.up = true
		c.stopTimer()
	}
	switch _, probe := c.guard(); {
	case c.passes(probe):
		c.stopTimer()
	case c.timer == nil || !c.timer.IsSet():
		period := rules.ProbePeriod(probe)
		first := engine.NextTick(max(api.Now(), c.Began+rules.ProbeDelay(probe)), w.pod.Status.ScheduledAt, period)
		c.setTimer(first + time.Duration(rules.ProbeFailures(probe)-1)*period)
	}
}

func (c *Container) killUnhealthy() {
	pod, api := c.worker.pod, c.worker.kubelet.api
	kind, probe := c.guard()
	api.Warn(pod, "Unhealthy", "%s probe failed", kind)
	api.Emit(pod, "Killing", "Container %s failed %s probe, will be restarted", c.spec.Name, strings.ToLower(kind))
	c.Kill(view.Exited(view.Killed), api.Decide(probeFailed{strings.ToLower(kind), probe}))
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

// readinessProbe is the probe that passes last. Its delay is negative for a pod without any, which is ready at once.
func readinessProbe(spec *view.PodSpec) (delay, period time.Duration) {
	delay, period = -1, rules.ProbePeriod(&corev1.Probe{})
	for c := range rules.LastingContainers(spec.PodSpec) {
		for _, probe := range [...]*corev1.Probe{c.StartupProbe, c.ReadinessProbe} {
			if probe == nil {
				continue
			}
			every := rules.ProbePeriod(probe)
			if first := rules.ProbeDelay(probe) + time.Duration(min(max(probe.SuccessThreshold, 1), 1000)-1)*every; first > delay {
				delay, period = first, every
			}
		}
	}
	return delay, period
}
