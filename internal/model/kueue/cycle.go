package kueue

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
)

// tree is the queues under one root cohort, or one queue alone. Trees share no quota, so each has cycles of its own.
type tree struct {
	*kueue
	root *quotaNode
	// cohorts are root and those below it.
	cohorts []*quotaNode
	queues  []*queue
	// cycle runs while cycles get somewhere. The real scheduler spins on, to the same end each time.
	cycle, requeue *engine.Timer
	pause          time.Duration
	// version rises whenever usage changes.
	version    int
	precedents precedents

	// parked are those of the cycle's attempts that ended so.
	attempts, parked []*attempt
	// busy is a buffer of passOver's.
	busy []*queue
	// doomed holds this cycle's victims; withheld, the quota that it keeps for workloads that it did not admit.
	doomed   []victim
	withheld []withholding
	moved    bool
	// writing is how long this cycle waits for its writes.
	writing time.Duration

	// oneByOne means that the backlog is gone through as it really is, since unparked.
	oneByOne bool
	unparked time.Duration
}

type withholding struct {
	node *quotaNode
	amount
}

// The client's limits are those of Kueue's own manifests.
const clientQPS, clientBurst = 50, 100

// The scheduler's pause after a cycle doubles while it admits nothing.
const shortestPause, longestPause = time.Millisecond, 10 * time.Millisecond

func (k *kueue) newTree(root *quotaNode) *tree {
	t := &tree{kueue: k, root: root, cohorts: root.withCohortsBelow(), version: 1}
	t.cycle, t.requeue = k.api.NewTimer("Kueue's scheduler", t.schedule), k.api.NewTimer(name, t.unpark)
	return t
}

func (t *tree) wake() {
	if !t.cycle.IsSet() {
		t.pause = shortestPause
		t.cycle.Reset(t.pause)
	}
}

// requeueSoon brings the parked workloads back in one batch. Until then, a newcomer can take what was freed.
func (t *tree) requeueSoon() {
	delay := time.Second
	if t.config.FeatureGates.SchedulerLongRequeueInterval {
		delay = 10 * time.Second
	}
	t.requeue.NoLaterThan(t.api.Now() + delay)
}

func (t *tree) unpark() {
	backlog := 0
	for _, q := range t.queues {
		if q.unpark() {
			t.wake()
		}
		backlog = max(backlog, q.ready)
	}
	// What is freed while the scheduler is partway through a backlog goes to those that it has yet to try. That is worth a cycle for
	// each workload only where the way through is a tenth or more of the time from one requeue to the next.
	const shortest, cycle = 20, time.Second / clientQPS
	now := t.api.Now()
	t.oneByOne, t.unparked = backlog >= shortest && 10*time.Duration(backlog)*cycle >= now-t.unparked, now
}

// park is requeueAndUpdate, which writes the head's status before the next cycle. Otherwise all that are like the head go with it.
func (t *tree) park(a *attempt) {
	p, _ := a.placeOf(a.workload)
	a.park(p, !t.oneByOne)
	if t.oneByOne {
		t.writing = t.client.Token(t.api.Now()) + t.statusWrite()
	}
}

// statusWrite is the same every time, since over a backlog the draws would even out.
func (k *kueue) statusWrite() time.Duration { return k.api.Timing.APICall.Median() }

// schedule is one cycle.
func (t *tree) schedule() {
	if t.blocked != nil {
		return
	}
	due := t.passOver()
	if !due {
		return
	}
	t.attempts, t.parked, t.doomed, t.moved = t.attempts[:0], t.parked[:0], t.doomed[:0], false
	t.pause, t.writing = min(2*t.pause, longestPause), 0

	// 1. Find flavors and victims for each queue's head, as if the others were not there.
	for _, q := range t.queues {
		if p := q.first(); p != nil && q.active && t.eligible(q, p) {
			p.tried = false
			t.attempts = append(t.attempts, t.begin(q, p.workload))
		}
	}
	// 2. Decide on them one by one, each seeing what those before it took.
	fair := t.config.FairSharing != nil && len(t.attempts) > 1
	if fair {
		t.seed()
	} else {
		slices.SortStableFunc(t.attempts, func(a, b *attempt) int { return cmp.Or(a.borrowing-b.borrowing, t.compareHeads(a, b)) })
	}
	for _, a := range t.attempts {
		if fair {
			a = t.nextWinner()
		}
		t.decide(a)
		if t.blocked != nil {
			break
		}
	}
	// 3. Give back what was only held for this cycle.
	for _, one := range t.withheld {
		one.node.Add(one.slot, -one.value)
	}
	for _, v := range t.doomed {
		v.doomed = false
	}
	t.withheld = t.withheld[:0]
	for _, a := range t.parked {
		t.learn(a)
	}
	if t.moved && slices.ContainsFunc(t.queues, func(q *queue) bool { return q.active && q.ready > 0 }) {
		t.cycle.Reset(t.writing + t.pause)
	} else {
		t.cycle.Stop()
	}
}

func (k *kueue) compareHeads(a, b *attempt) int {
	if order := cmp.Compare(b.workload.priority, a.workload.priority); order != 0 && k.config.FeatureGates.PrioritySortingWithinCohort {
		return order
	}
	return cmp.Or(cmp.Compare(a.workload.queuedSecond, b.workload.queuedSecond), cmp.Compare(a.workload.uid, b.workload.uid))
}

// eligible turns down a head that fails before quota is looked at.
func (t *tree) eligible(q *queue, head *place) bool {
	w, c := head.workload, head.class
	switch {
	case c.excluded:
		t.refuse(w, refusal{text: namespaceMismatch})
		q.shutOut(w)
		t.moved = true
	case c.invalid != "":
		t.refuse(w, refusal{text: c.invalid})
		if !q.spec.StrictFIFO {
			q.park(head, true)
			t.moved = true
		}
	default:
		return true
	}
	return false
}

func (t *tree) begin(q *queue, w *workload) *attempt {
	a := &q.attempt
	if a.workload != w {
		a.resumed = a.resumed[:0]
	}
	if a.workload != w || a.version != t.version {
		a.queue, a.workload, a.version, a.tries, a.whole, a.swept = q, w, t.version, 0, false, false
	}
	a.fromFirst = len(a.resumed) == 0
	a.whole = a.whole || a.fromFirst
	a.tries++
	a.nominate(&t.search)
	a.resumed = a.resumed[:0]
	return a
}

func (t *tree) decide(a *attempt) {
	switch {
	case a.mode == noFit:
		t.turnDown(a)
	case a.mode != fits && len(a.victims) == 0:
		t.holdPlace(a)
		t.turnDown(a)
	case slices.ContainsFunc(a.victims, func(v victim) bool { return v.doomed }):
		t.refuse(a.workload, refusal{text: overlappingTargets})
	case !t.stillFits(a):
		t.refuse(a.workload, refusal{text: noLongerFits})
	case a.mode != fits:
		t.preempt(a)
	case t.unready > 0 && t.config.WaitForPodsReady != nil && t.config.WaitForPodsReady.BlockAdmission:
		t.blocked = a.workload
		a.workload.Waiting = t.api.Decide(awaitingPodsReady{})
		t.api.ViewChanged()
	default:
		t.admitAttempt(a)
		t.moved, t.pause = true, shortestPause
	}
}

// admitAttempt finds the domains anew, since one before it in the cycle may have taken them.
func (t *tree) admitAttempt(a *attempt) {
	admission := a.admission()
	failure := t.assignTopology(a.sitings, admission)
	if failure != nil {
		t.refuse(a.workload, refusal{text: noLongerFits})
		return
	}
	t.admit(a.workload, admission)
}

func (t *tree) stillFits(a *attempt) bool {
	charge(t.doomed, -1)
	charge(a.victims, -1)
	still := a.usage.fitIn(a.node, true)
	charge(t.doomed, +1)
	charge(a.victims, +1)
	return still
}

// holdPlace keeps others from borrowing what a workload without victims waits for, unless it could take that back.
func (t *tree) holdPlace(a *attempt) {
	if a.spec.ReclaimWithinCohort == PreemptAny || a.node.Parent == nil {
		return
	}
	for _, one := range a.usage {
		room := a.node.Nominal(one.slot) - a.node.Usage(one.slot)
		if a.borrowing > 0 {
			room = a.node.Headroom(one.slot)
		}
		t.withhold(a.node, amount{one.slot, max(0, min(one.value, room))})
	}
}

func (t *tree) withhold(node *quotaNode, one amount) {
	node.Add(one.slot, one.value)
	t.withheld = append(t.withheld, withholding{node, one})
}

// mostTries is for pod sets that take turns at having a flavor left for ever. The real queue is then blocked, too.
const mostTries = 256

// turnDown parks a head that cannot be admitted, unless it blocks its queue or has other flavors to try.
func (t *tree) turnDown(a *attempt) {
	t.refuse(a.workload, refusal{reasons: a.reasons})
	switch {
	case a.hasFlavorsLeft():
		a.resumed = append(a.resumed, a.picks...)
		t.moved = t.moved || a.tries < mostTries && !a.swept
	case !a.spec.StrictFIFO:
		t.park(a)
		t.parked = append(t.parked, a)
		t.moved = true
	default:
		t.moved = t.moved || !a.whole
		a.swept = a.whole
	}
}

// preempt evicts the victims. The preemptor holds nothing beyond this cycle, and is tried again until they have gone.
func (t *tree) preempt(a *attempt) {
	w := a.workload
	for _, one := range a.usage {
		t.withhold(a.node, one)
	}
	t.doomed = append(t.doomed, a.victims...)
	w.Status.Preempting = w.Status.Preempting[:0]
	for _, v := range a.victims {
		v.doomed, w.Status.Preempting = true, append(w.Status.Preempting, v.Workload)
		if !v.Status.Evicted {
			t.evict(v.workload, &preemption{by: w.Workload, policy: v.policy, from: a.queue.node, to: v.queue.node})
			t.moved = true
		}
	}
	t.refuse(w, refusal{reasons: a.reasons, victims: len(a.victims)})
	if !a.spec.StrictFIFO {
		a.stick(w)
	}
}

func (t *tree) refuse(w *workload, why refusal) {
	kept := &w.class.refusal
	kept.text, kept.victims, kept.reasons = why.text, why.victims, append(kept.reasons[:0], why.reasons...)
	kept.unmade, w.class.failedAt = nil, 0
	w.class.decision.At, w.Waiting = t.api.Now(), &w.class.decision
	if why.victims == 0 {
		w.Status.Preempting = nil
	}
	if !w.refused && t.api.Recording() {
		t.api.Event(w.subject(), "Pending", "%s", kept)
	}
	w.refused = true
}

// unblock goes on with the workload that blockAdmission held, once all others are ready.
func (k *kueue) unblock() {
	w := k.blocked
	if w == nil || k.unready > 0 {
		return
	}
	k.blocked = nil
	if w.class != nil && w.queue.active {
		if a := w.queue.tree.begin(w.queue, w); a.mode == fits && a.usage.fitIn(a.node, true) {
			w.queue.tree.admitAttempt(a)
		}
	}
	for _, t := range k.trees {
		t.wake()
	}
}
