package karpenter

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

const (
	pollingPeriod   = 10 * time.Second
	validationDelay = 15 * time.Second
	// reconsiderAfter is how long a verdict that nothing can be consolidated stands, if no pod and no node comes or goes.
	reconsiderAfter = 5 * time.Minute
)

// method is one way in which nodes are disrupted.
type method struct {
	motive motive
	// compute is ComputeCommands. It returns nil if there is nothing to do.
	compute func([]*machine, *allowance) *command
	// consolidated is the state, and considered the revision, at which it last found nothing.
	consolidated, considered int
}

// disruption is that controller. It polls, but skips the polls that could find nothing new.
type disruption struct {
	*Controller
	methods []*method
	timer   *engine.Timer
	// rested is when the last pass ended. Validating means that one is under way.
	rested     time.Duration
	validating bool
	// revision counts all changes. Epoch counts those that undo a consolidation, the last of which was at epochBegan.
	revision, epoch int
	epochBegan      time.Duration
	// due is the earliest time at which the current pass would find anything else.
	due   time.Duration
	queue []*command
	// fleet is that of the current pass, once it is needed.
	fleet *fleet
	// calendar is how far into the year the trial begins, for budgets with a schedule.
	calendar time.Duration
}

func newDisruption(c *Controller) *disruption {
	const year = 365 * 24 * time.Hour
	d := &disruption{Controller: c, rested: c.api.Phase("Karpenter's disruption", pollingPeriod), epoch: 1, revision: 1}
	d.calendar = c.api.Phase("the calendar", year)
	d.timer = c.api.NewTimer(name, d.poll)
	d.methods = []*method{
		{motive: empty, compute: d.emptiness}, {motive: drifted, compute: d.drift},
		{motive: underutilized, compute: d.multiNode}, {motive: underutilized, compute: d.singleNode},
	}
	return d
}

func (d *disruption) wake(unconsolidates bool) {
	d.revision++
	if unconsolidates {
		d.epoch, d.epochBegan = d.epoch+1, d.api.Now()
	}
	d.pollAt(d.api.Now())
}

func (d *disruption) pollAt(at time.Duration) {
	if !d.validating && len(d.machines) > 0 && at != view.Never {
		d.timer.NoLaterThan(engine.NextTick(at, d.rested, pollingPeriod))
	}
}

func (d *disruption) poll() {
	if d.api.Now() >= d.due {
		d.revision++
	}
	if age := d.api.Now() - d.epochBegan; age >= reconsiderAfter {
		d.epoch, d.epochBegan = d.epoch+1, d.api.Now()-age%reconsiderAfter
	}
	d.due = view.Never
	d.pass(d.methods)
}

// pass is Reconcile, from some method on. The first that has a command ends it.
func (d *disruption) pass(methods []*method) {
	defer func() { d.fleet = nil }()
	for i, m := range methods {
		candidates := d.candidates(m.motive)
		if len(candidates) == 0 {
			continue
		}
		if m.motive != drifted && m.consolidated == d.epoch {
			if m.considered != d.revision {
				d.dueAt(d.epochBegan + reconsiderAfter)
			}
			continue
		}
		allowed := d.allowance(m.motive)
		switch cmd := m.compute(candidates, allowed); {
		case cmd == nil && allowed.constrained:
		case cmd == nil:
			m.consolidated, m.considered = d.epoch, d.revision
		case m.motive == drifted:
			d.start(cmd)
			return
		default:
			d.validating = true
			d.timer.Stop()
			d.api.After(validationDelay, name, func() { d.conclude(cmd, methods[i+1:]) })
			return
		}
	}
	d.rested = d.api.Now()
	d.pollAt(d.due)
}

func (d *disruption) currentFleet() *fleet {
	if d.fleet == nil {
		d.fleet = d.newFleet()
	}
	return d.fleet
}

func (d *disruption) conclude(cmd *command, rest []*method) {
	d.validating = false
	valid := d.validate(cmd)
	if valid {
		d.start(cmd)
		return
	}
	d.dueAt(d.api.Now() + pollingPeriod)
	d.pass(rest)
}

// dueAt notes a time at which something will be otherwise, though nothing is written.
func (d *disruption) dueAt(at time.Duration) {
	if at > d.api.Now() {
		d.due = min(d.due, at)
	}
}

// candidates is GetCandidates with the method's ShouldDisrupt. They come in no order, as upstream's do.
func (d *disruption) candidates(why motive) (candidates []*machine) {
	for _, m := range d.machines {
		if m.nodePool != nil && m.registered() && !m.going() && d.suits(m, why) && d.disruptable(m, why) {
			candidates = append(candidates, m)
		}
	}
	return random.Pick(&d.stream, candidates, len(candidates))
}

func (d *disruption) suits(m *machine, why motive) bool {
	if why == drifted {
		return m.claim.Status.DriftedAt != view.Never
	}
	isEmpty := d.tenancyOf(m).cost <= 1
	if isEmpty != (why == empty) || !isEmpty && (m.nodePool.Spec.policy == whenEmpty || m.offering == nil) {
		return false
	}
	d.dueAt(m.settledAt())
	return m.settledAt() <= d.api.Now()
}

// disruptable is the part of NewCandidate that holds for every method.
func (d *disruption) disruptable(m *machine, why motive) bool {
	d.dueAt(m.nominatedUntil)
	if m.nominatedUntil > d.api.Now() {
		return false
	}
	if m.node.Annotations[doNotDisrupt] == "true" {
		d.remark(m, "DisruptionBlocked", `Disruption is blocked through the "`+doNotDisrupt+`" annotation`)
		return false
	}
	if d.unguarded(m) {
		return true
	}
	switch pod, guard := blockerOf(d.state(), m.node); {
	case pod == nil, why == drifted && m.claim.Spec.terminationGracePeriod != view.Never:
		return true
	case guard != nil:
		d.remark(m, "DisruptionBlocked", "Pdb prevents pod evictions (PodDisruptionBudget=["+guard.Key.String()+"])")
	default:
		d.dueAt(later(pod.Status.ScheduledAt, protection(pod.Annotations)))
		d.remark(m, "DisruptionBlocked", `Pod has "`+doNotDisrupt+`" annotation (Pod=`+pod.Key.String()+")")
	}
	return false
}

// remark puts on the timeline why a node stays, unless that is a repeat.
func (d *disruption) remark(m *machine, event, message string) {
	if m.said != message {
		m.said = message
		d.api.Event(m.node, event, "%s", message)
	}
}

// drift replaces the node that drifted first, and before that any that is empty.
func (d *disruption) drift(candidates []*machine, allowed *allowance) *command {
	occupied := func(m *machine) float64 { return min(d.tenancyOf(m).cost, 2) }
	slices.SortStableFunc(candidates, func(a, b *machine) int {
		return cmp.Or(cmp.Compare(occupied(a), occupied(b)), cmp.Compare(a.claim.Status.DriftedAt, b.claim.Status.DriftedAt))
	})
	for _, m := range candidates {
		permitted := allowed.allows(m)
		if !permitted {
			continue
		}
		if plan := d.simulate(d.currentFleet(), []*machine{m}, false); plan.movesAll() {
			return &command{motive: drifted, candidates: []*machine{m}, plan: plan}
		}
	}
	return nil
}
