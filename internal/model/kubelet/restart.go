package kubelet

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// shouldRestart is ShouldContainerBeRestarted: the container's rules, then its own policy, and then the pod's.
func shouldRestart(policy corev1.RestartPolicy, spec *corev1.Container, code int) bool {
	for _, rule := range spec.RestartPolicyRules {
		on := rule.ExitCodes
		if on != nil && slices.Contains(on.Values, int32(code)) == (on.Operator == corev1.ContainerRestartRuleOnExitCodesOpIn) {
			return true
		}
	}
	if spec.RestartPolicy != nil {
		policy = corev1.RestartPolicy(*spec.RestartPolicy)
	}
	return policy != corev1.RestartPolicyNever && (code != 0 || policy != corev1.RestartPolicyOnFailure)
}

// scheduleRestart is doBackOff: the first restart comes at once.
func (c *Container) scheduleRestart(status *view.ContainerStatus) {
	w, api := c.worker, c.worker.kubelet.api
	if api.Now()-c.Began > backOffExpires {
		c.backOff, c.rounds = 0, 0
	}
	if c.backOff > 0 {
		status.State, status.Reason = view.ContainerWaiting, "CrashLoopBackOff"
		api.Warn(w.pod, "BackOff", "Back-off restarting failed container %s in pod %s", c.spec.Name, w.pod.Name)
	}
	c.state = view.ContainerWaiting
	c.setTimer(api.Now() + c.backOff + api.Timing.ContainerStart.Draw(&w.stream))
	c.rounds++
	c.backOff = max(2*c.backOff, kube.CrashLoopBackOff.First)
	if c.rounds < roundsShown {
		c.backOff = min(c.backOff, kube.CrashLoopBackOff.Most)
	}
}

func (c *Container) setTimer(at time.Duration) {
	if c.timer == nil {
		c.timer = c.worker.kubelet.api.NewTimer(component, c.timeUp)
	}
	c.timer.ResetAt(at)
}

func (c *Container) stopTimer() {
	if c.timer != nil {
		c.timer.Stop()
	}
}

func (c *Container) timeUp() {
	switch w := c.worker; {
	case w.pod.Deleting:
	case w.silent():
		w.held = true
	case c.unreported != nil:
		c.unreported()
	case c.state == view.ContainerRunning:
		c.killUnhealthy()
	default:
		c.startAgain()
	}
}

// catchUp does what was due while the node was silent.
func (c *Container) catchUp() {
	if c.unreported != nil {
		c.setTimer(c.worker.kubelet.api.Now())
	}
	if c.timer == nil || c.timer.IsSet() {
		return
	}
	if c.state == view.ContainerWaiting {
		c.timer.Reset(0)
	}
	c.watchHealth()
}

func (c *Container) startAgain() {
	w, api := c.worker, c.worker.kubelet.api
	status := w.pod.Container(c.spec.Name)
	status.State, status.Reason, status.Restarts = view.ContainerRunning, "", status.Restarts+1
	w.pod.SetContainer(status)
	api.Event(w.pod, "Restarted", "container %s", c.spec.Name)
	api.Emit(w.pod, "Started", "Started container %s", c.spec.Name)
	if c.isFirst() {
		w.pod.Status.RunningAt = api.Now()
	}
	if c.role != initial {
		w.scheduleProbe()
	}
	c.start(api.Now())
	api.Changed(w.pod, kube.StatusChanged)
}

// The kubelet's back-off between restarts, which a container that has run for long enough begins anew.
const (
	backOffExpires = 10 * time.Minute
	// roundsShown is how many restarts in a row are played on time. Each later one waits twice as long as the last, so that
	// a trial which waits in vain still comes to its end at once.
	roundsShown = 300
)
