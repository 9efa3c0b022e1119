package karpenter

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/convert"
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

// command is the removal of some nodes, once their replacements are ready.
type command struct {
	motive     motive
	candidates []*machine
	// plan has the replacements as its claims.
	plan         *solver
	replacements []*machine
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
		if pool := d.poolOf(m); pool != nil && m.registered() && !m.going() && d.suits(m, pool, why) && d.disruptable(m, why) {
			candidates = append(candidates, m)
		}
	}
	return random.Pick(&d.stream, candidates, len(candidates))
}

func (d *disruption) suits(m *machine, pool *NodePool, why motive) bool {
	if why == drifted {
		return m.claim.Status.DriftedAt != view.Never
	}
	if isEmpty := disruptionCost(m.node) <= 1; isEmpty != (why == empty) || !isEmpty && (pool.Spec.policy == whenEmpty || m.offering == nil) {
		return false
	}
	d.dueAt(d.settledAt(m))
	return d.settledAt(m) <= d.api.Now()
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

// allowance is how many more nodes of each NodePool its budgets let go.
type allowance struct {
	left map[string]int
	// constrained means that some candidate was passed over.
	constrained bool
}

// allowance is BuildDisruptionBudgetMapping.
func (d *disruption) allowance(why motive) *allowance {
	nodes, a := map[string]int{}, &allowance{left: map[string]int{}}
	for _, m := range d.machines {
		if !m.registered() {
			continue
		}
		nodes[m.pool]++
		if m.going() || !m.node.Status.Ready {
			a.left[m.pool]--
		}
	}
	now := convert.Timestamp(d.api.Now() + d.calendar).Time
	for pool := range view.All[*NodePool](&d.api.State) {
		a.left[pool.Name] += pool.Spec.allowedDisruptions(now, nodes[pool.Name], why)
		for _, b := range pool.Spec.budgets {
			if b.schedule != nil {
				d.assumeCalendar()
				d.dueAt(d.api.Now() + b.schedule.Next(now.Add(-b.duration)).Add(b.duration).Sub(now))
			}
		}
	}
	return a
}

func (a *allowance) allows(m *machine) bool {
	a.constrained = a.constrained || a.left[m.pool] <= 0
	return a.left[m.pool] > 0
}

// take keeps the candidates that the budgets allow, in order.
func (a *allowance) take(candidates []*machine) (taken []*machine) {
	for _, m := range candidates {
		allowed := a.allows(m)
		if allowed {
			a.left[m.pool]--
			taken = append(taken, m)
		}
	}
	return taken
}

// drift replaces the node that drifted first, and before that any that is empty.
func (d *disruption) drift(candidates []*machine, allowed *allowance) *command {
	occupied := func(m *machine) float64 { return min(disruptionCost(m.node), 2) }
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

// start is Queue.StartCommand.
func (d *disruption) start(cmd *command) {
	const retryDuration = 10 * time.Minute
	if slices.ContainsFunc(cmd.plan.claims, func(h *host) bool { return !d.withinLimits(h.template.pool) }) {
		d.rested = d.api.Now()
		return
	}
	for _, m := range cmd.candidates {
		m.command = cmd
		d.terminator.busy++
		d.setTaint(m.node, true)
	}
	for _, h := range cmd.plan.claims {
		cmd.replacements = append(cmd.replacements, d.launch(h))
	}
	for _, h := range cmd.plan.existing {
		if h.machine != nil {
			h.machine.nominatedUntil = max(h.machine.nominatedUntil, d.api.Now()+d.nominationWindow())
		}
	}
	cmd.plan, d.queue = nil, append(d.queue, cmd)
	if len(cmd.replacements) > 0 {
		d.api.After(retryDuration, name, func() { d.finish(cmd, false) })
	}
	d.proceed()
	d.rested = d.api.Now()
	d.timer.Reset(d.api.Timing.Watch.Draw(&d.stream))
}

// proceed is waitOrTerminate, for every command.
func (d *disruption) proceed() {
	for _, cmd := range slices.Clone(d.queue) {
		switch {
		case slices.ContainsFunc(cmd.replacements, func(m *machine) bool { return m.claim.Gone && !m.registered() }):
			d.finish(cmd, false)
		case !slices.ContainsFunc(cmd.replacements, func(m *machine) bool { return !m.registered() }):
			d.finish(cmd, true)
		}
	}
}

func (d *disruption) finish(cmd *command, succeeded bool) {
	i := slices.Index(d.queue, cmd)
	if i < 0 {
		return
	}
	d.queue = slices.Delete(d.queue, i, i+1)
	for _, m := range cmd.candidates {
		switch {
		case d.byNode[m.node] == nil || m.drain != nil:
		case succeeded:
			d.terminator.delete(m, cmd.motive)
		default:
			d.terminator.busy--
			d.setTaint(m.node, false)
		}
		m.command = nil
	}
}
