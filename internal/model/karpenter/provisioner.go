package karpenter

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/view"
)

// retryPeriod is how often a pod that waits, or a node that is going, starts another batch.
const retryPeriod = 10 * time.Second

// provisioner batches the pods that no node takes, and launches nodes for them. A batch that could find nothing new is skipped.
type provisioner struct {
	*Controller
	// pending may still have pods that wait no longer.
	pending []*view.Pod
	waits   map[*view.Pod]bool

	batch, retry *engine.Timer
	// began is when the last batch was first triggered.
	began time.Duration
	// nominees are the machines that the last batch nominated, as would each batch that has been skipped since.
	nominees []*machine
}

func newProvisioner(c *Controller) *provisioner {
	p := &provisioner{Controller: c, waits: map[*view.Pod]bool{}}
	p.batch, p.retry = c.api.NewTimer(name, p.provision), c.api.NewTimer(name, p.trigger)
	return p
}

// provisionable is IsProvisionable.
func provisionable(pod *view.Pod) bool {
	return pod.Active() && pod.Unschedulable() && !pod.Placeable() && pod.Status.NominatedNode == ""
}

func (p *provisioner) podChanged(pod *view.Pod) {
	if !provisionable(pod) {
		return
	}
	if !p.waits[pod] {
		p.waits[pod], p.pending = true, append(p.pending, pod)
	}
	p.trigger()
}

// pendingPods is GetPendingPods.
func (p *provisioner) pendingPods() (turns []turn) {
	p.pending = slices.DeleteFunc(p.pending, func(pod *view.Pod) bool {
		over := pod.Bound() || !pod.Active()
		if over {
			delete(p.waits, pod)
		}
		return over
	})
	for _, pod := range p.pending {
		if provisionable(pod) && wishesOf(pod.Spec).unsupported == "" {
			turns = append(turns, p.turnOf(pod))
		}
	}
	return turns
}

// trigger is Batcher.Trigger.
func (p *provisioner) trigger() {
	now := p.api.Now()
	if !p.batch.IsSet() {
		p.endSkipping()
		p.began = now
	}
	p.retry.Stop()
	p.batch.ResetAt(min(now+p.settings.BatchIdleDuration, p.began+p.settings.BatchMaxDuration))
}

// wake lets the next retry happen.
func (p *provisioner) wake() {
	if !p.batch.IsSet() && !p.retry.IsSet() && (len(p.pending) > 0 || len(p.nominees) > 0 || p.terminator.busy > 0) {
		p.endSkipping()
		p.retry.ResetAt(engine.NextTick(p.api.Now(), p.began, retryPeriod))
	}
}

// endSkipping dates the nominations from the last batch that there would have been.
func (p *provisioner) endSkipping() {
	now := p.api.Now()
	last := now - (now-p.began-p.settings.BatchIdleDuration+retryPeriod)%retryPeriod
	for _, m := range p.nominees {
		m.nominatedUntil = last + p.nominationWindow()
	}
	if len(p.nominees) > 0 {
		p.nominees = nil
		p.disruption.wake(false)
	}
}

func (c *Controller) nominationWindow() time.Duration {
	return max(2*c.settings.BatchMaxDuration, 10*time.Second)
}

func (p *provisioner) provision() {
	s := p.simulate(p.newFleet(), nil, false)
	for _, pod := range p.pending {
		if text := wishesOf(pod.Spec).unsupported; text != "" && provisionable(pod) {
			p.say(pod, "FailedScheduling", &noNodePool{refusals: []refusal{{obstacle: unsupported, detail: text}}})
		} else if refusal := s.refusals[pod]; refusal != nil && len(s.templates) > 0 {
			p.say(pod, "FailedScheduling", refusal)
		}
	}
	for _, h := range s.existing {
		if h.machine != nil {
			h.machine.nominatedUntil, p.nominees = view.Never, append(p.nominees, h.machine)
		}
		p.nominate(h.added, h.node, h.machine)
	}
	within := map[*template]bool{}
	for _, t := range s.templates {
		within[t] = p.withinLimits(t.pool)
	}
	for _, h := range s.claims {
		if within[h.template] {
			m := p.launch(h)
			p.nominate(h.added, m.node, m)
		}
	}
}

// withinLimits is the check of Provisioner.Create. It does not see the claims of the same batch, which have no instance yet.
func (c *Controller) withinLimits(pool *NodePool) bool {
	launched := func(m *machine) bool { return !m.going() && m.claim.Created < c.api.Now() }
	return !slices.ContainsFunc(c.remainingOf(pool, launched), func(left view.Amount) bool { return left.Value < 0 })
}

func (p *provisioner) nominate(pods []*view.Pod, node *view.Node, m *machine) {
	for _, pod := range pods {
		if !pod.Bound() {
			p.say(pod, "Nominated", nominated{node: node, machine: m})
		}
	}
}

// say is an Event about a pod that waits.
func (p *provisioner) say(pod *view.Pod, event string, reason diagnose.Reason) {
	before := pod.Status.ScaleUp
	pod.Status.ScaleUp = p.api.Decide(reason)
	if p.api.Recording() && before.Message() != reason.String() {
		p.api.Event(pod, event, "%s", reason)
	}
	if event == "Nominated" {
		p.api.Emit(pod, event, "%s", reason)
	} else {
		p.api.Warn(pod, event, "%s", reason)
	}
}
