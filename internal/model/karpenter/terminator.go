package karpenter

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// terminator drains the nodes that are deleted, and then lets them go. It looks each second, but for those in which nothing changed.
type terminator struct {
	*Controller
	// busy counts the machines that are going, and blocked are those whose drain waits for a disruption budget.
	busy    int
	blocked []*machine
}

type drain struct {
	began time.Duration
	why   *view.Decision
	timer *engine.Timer
}

// delete is Karpenter's own deleting a claim.
func (t *terminator) delete(m *machine, why motive) {
	if m.drain == nil {
		t.api.Event(m.node, "DisruptionTerminating", "Disrupting Node: %s", why)
		t.begin(m, t.api.Decide(disrupted{node: m.node.Name, motive: why}))
	}
}

func (t *terminator) begin(m *machine, why *view.Decision) {
	if m.drain != nil {
		return
	}
	if !m.going() {
		t.busy++
	}
	if _, own := view.ReasonOf[disrupted](why); !own {
		why = t.api.DecideBecause(disrupted{node: m.node.Name, motive: requested}, why)
	}
	m.drain = &drain{began: t.api.Now(), why: why, timer: t.api.NewTimer(name, func() { t.drain(m) })}
	m.timers = append(m.timers, m.drain.timer)
	m.drain.timer.Reset(t.api.Timing.Watch.Draw(&t.stream))
	t.changed(true)
}

func (t *terminator) wake(m *machine) {
	if m.drain != nil && t.byNode[m.node] == m {
		m.drain.timer.NoLaterThan(engine.NextTick(t.api.Now(), m.drain.began, time.Second))
	}
}

func (t *terminator) retryBlocked() {
	for _, m := range t.blocked {
		t.wake(m)
	}
	t.blocked = t.blocked[:0]
}

// setTaint is RequireNoScheduleTaint.
func (c *Controller) setTaint(node *view.Node, tainted bool) {
	if slices.Contains(node.Spec.Taints, disruptedTaint) == tainted || node.Gone {
		return
	}
	node.Spec.Taints = slices.DeleteFunc(append(slices.Clone(node.Spec.Taints), disruptedTaint), func(taint corev1.Taint) bool {
		return !tainted && taint == disruptedTaint
	})
	c.api.Changed(node, kube.SpecChanged)
	c.provisioner.trigger()
}

// drain is Terminator.Drain, and what follows it.
func (t *terminator) drain(m *machine) {
	const minDrainTime, stuckAfter = 5 * time.Second, time.Minute
	if !m.registered() {
		t.forget(m, m.drain.why)
		return
	}
	t.api.Delete(m.claim, m.drain.why)
	t.setTaint(m.node, true)
	now, deadline := t.api.Now(), later(m.drain.began, m.claim.Spec.terminationGracePeriod)
	// A node that has no finalizer would go at once.
	if len(m.node.Finalizers) > 0 {
		t.api.Delete(m.node, m.drain.why)
	}
	next := view.Never
	waiting := slices.DeleteFunc(slices.Clone(m.node.Status.Pods), func(pod *view.Pod) bool {
		stuck := pod.Deleting && now > pod.DeletedAt+kube.GracePeriod(pod)+stuckAfter
		return stuck || rules.Tolerated(pod.Spec.Tolerations, disruptedTaint)
	})
	critical := func(pod *view.Pod) bool { return strings.HasPrefix(pod.Spec.PriorityClassName, "system-") }
	onlyCritical := !slices.ContainsFunc(waiting, func(pod *view.Pod) bool { return !critical(pod) })
	for _, pod := range waiting {
		forcedAt := later(deadline, -kube.GracePeriod(pod))
		switch {
		case pod.Deleting:
		case now >= forcedAt:
			t.evict(m, pod, true)
		case protected(pod, now):
			next = min(next, later(pod.Status.ScheduledAt, protection(pod.Annotations)))
		case onlyCritical || !critical(pod):
			t.evict(m, pod, false)
		}
		if pod.Deleting {
			next = min(next, pod.DeletedAt+kube.GracePeriod(pod)+stuckAfter+time.Second)
		} else {
			next = min(next, forcedAt)
		}
	}
	switch {
	case len(waiting) > 0 && next != view.Never:
		m.drain.timer.NoLaterThan(next)
	case len(waiting) > 0:
	case now < m.drain.began+minDrainTime:
		m.drain.timer.NoLaterThan(m.drain.began + minDrainTime)
	default:
		t.api.Remove(m.node, m.drain.why)
		t.api.RemoveFinalizer(m.node, finalizer)
		t.forget(m, m.drain.why)
	}
}

func (t *terminator) evict(m *machine, pod *view.Pod, forced bool) {
	if !forced && (rules.Allowance{}).Spend(&t.api.State, pod) != nil {
		t.blocked = append(t.blocked, m)
		return
	}
	reason, _ := view.ReasonOf[disrupted](m.drain.why)
	reason.forced, reason.pod = forced, pod
	m.account.evictions++
	t.api.Delete(pod, t.api.DecideBecause(reason, m.drain.why.Because))
}
