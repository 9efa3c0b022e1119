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
	root   *quotaNode
	queues []*queue
	// cycle runs while cycles get somewhere. The real scheduler spins on, to the same end each time.
	cycle, requeue *engine.Timer
	pause          time.Duration
	// version rises whenever usage changes.
	version int

	attempts []*attempt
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
	t := &tree{kueue: k, root: root}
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
		backlog = max(backlog, q.backlog())
	}
	// What is freed while the scheduler is partway through a backlog goes to those that it has yet to try. That is worth a cycle for
	// each workload only where the way through is a tenth or more of the time from one requeue to the next.
	const shortest, cycle = 20, time.Second / clientQPS
	now := t.api.Now()
	t.oneByOne, t.unparked = backlog >= shortest && 10*time.Duration(backlog)*cycle >= now-t.unparked, now
}

// park is requeueAndUpdate, which writes the head's status before the next cycle. Otherwise all that are like the head go with it.
func (t *tree) park(a *attempt) {
	w, c := a.workload, a.workload.class
	if !t.oneByOne {
		a.park(c)
		return
	}
	a.remove(w)
	a.push(w, c, true)
	t.writing = max(t.writing, t.client.Call())
}

// schedule is one cycle.
func (t *tree) schedule() {
	if t.blocked != nil {
		return
	}
	t.attempts, t.doomed, t.moved = t.attempts[:0], t.doomed[:0], false
	t.pause, t.writing = min(2*t.pause, longestPause), 0

	// 1. Find flavors and victims for each queue's head, as if the others were not there.
	for _, q := range t.queues {
		if w := q.head(); w != nil && q.active && t.eligible(q, w) {
			t.attempts = append(t.attempts, t.begin(q, w))
		}
	}
	// 2. Decide on them one by one, each seeing what those before it took.
	if t.config.FairSharing == nil {
		slices.SortStableFunc(t.attempts, func(a, b *attempt) int { return cmp.Or(a.borrowing-b.borrowing, t.compareHeads(a, b)) })
	}
	for i := range t.attempts {
		if rest := t.attempts[i:]; t.config.FairSharing != nil && len(rest) > 1 {
			next := slices.Index(rest, t.tournament(t.root, rest))
			rest[0], rest[next] = rest[next], rest[0]
		}
		if t.decide(t.attempts[i]); t.blocked != nil {
			break
		}
	}
	// 3. Give back what was only held for this cycle.
	for _, one := range t.withheld {
		one.node.Add(one.slot, -one.value)
	}
	t.withheld = t.withheld[:0]
	if t.moved && slices.ContainsFunc(t.queues, func(q *queue) bool { return q.active && len(q.ready) > 0 }) {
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
func (t *tree) eligible(q *queue, w *workload) bool {
	c := w.class
	switch {
	case c.excluded:
		t.refuse(w, refusal{text: namespaceMismatch})
	case c.invalid != "":
		t.refuse(w, refusal{text: c.invalid})
	default:
		return true
	}
	if c.excluded || !q.spec.StrictFIFO {
		q.park(c)
		t.moved = true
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
	a.whole = a.whole || len(a.resumed) == 0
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
	case slices.ContainsFunc(a.victims, t.isDoomed):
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

func (t *tree) isDoomed(v victim) bool {
	return slices.ContainsFunc(t.doomed, func(o victim) bool { return o.workload == v.workload })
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
		w.Status.Preempting = append(w.Status.Preempting, v.Workload)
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
