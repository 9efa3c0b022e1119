package scheduler

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
)

var backoff = kube.Backoff{First: time.Second, Most: 10 * time.Second}

// seasoned is the number of failures at which a pod's back-off has stopped growing.
const seasoned = 5

// queue decides which pod is tried next, and holds rejected pods until something could help them.
//
// The real queue tries every pod of a backlog again at each event. Here, seasoned pods that would fail alike
// share one entry, in the order in which they joined it: when its first pod fails, so have the rest.
type queue struct {
	s *scheduler
	// active may be tried now. Backing off may be too, with popsBackoff, if nothing else is; erred may not.
	active, backingOff, erred entryHeap
	popsBackoff               bool
	backoffPhase              time.Duration
	// newcomers is the latest entry of untried pods.
	newcomers *entry

	// parked groups the entries by their rejectors, so that an event looks only at those that it concerns.
	parked []*lot
	shared map[likeness]*entry
	// backlogs begin once longBacklog entries are shared.
	backlogs    []*backlog
	longBacklog int
	leftovers
}

type lot struct {
	by rejectors
	// inBacklogs means that its entries are.
	inBacklogs bool
	entries    []*entry
}

// queued is a pod's place in the queue.
type queued struct {
	// entry is nil while the pod is not in the queue.
	entry          *entry
	previous, next *pending
	// since is when the pod came or last failed by itself; arrived, when it came.
	since, arrived time.Duration
	failures       int
}

// entry is one pod in the queue, or several that are alike, or untried ones that came in the order of their turns.
type entry struct {
	first, last *pending
	untried     bool
	// likeness is set if its pods are seasoned. Rank is its place in a backlog.
	likeness
	rank placement.Rank

	// The entry is at index in a heap or in a lot, or in neither while it is set aside.
	heap  *entryHeap
	lot   *lot
	index int

	rejection         *rejection
	failedAt, release time.Duration
	failures          int
	// generation is the scheduler's at the failure.
	generation uint64
}

func (q *queue) start(s *scheduler) {
	q.s, q.popsBackoff = s, s.api.Versions.On(popFromBackoff)
	q.longBacklog = placement.LongBacklog
	q.backingOff.byRelease, q.erred.byRelease = true, true
	phases := s.api.Stream(s.name, "phases")
	q.backoffPhase = time.Duration(phases.IntN(int(time.Second)))
	q.flushPhase = time.Duration(phases.IntN(int(flushPeriod)))
	q.flush = s.api.NewTimer(s.name, q.flushLeftovers)
}

// add puts a pod that is not in the queue among the active ones.
func (q *queue) add(p *pending) {
	p.since = q.s.api.Now()
	if p.failures == 0 {
		p.arrived = p.since
	}
	if q.s.gangs != nil {
		q.activate(q.join(p, &entry{}))
		return
	}
	if e := q.newcomers; e == nil || e.last != nil && !follows(p, e.last) {
		q.newcomers = &entry{untried: true}
	}
	q.join(p, q.newcomers)
	if q.newcomers.first == p {
		q.activate(q.newcomers)
	} else {
		q.s.rouse()
	}
}

func follows(p, last *pending) bool {
	return p.Priority() == last.Priority() && (p.since > last.since || p.UID > last.UID)
}

func (q *queue) join(p *pending, e *entry) *entry {
	p.entry, p.previous, p.next = e, e.last, nil
	if e.last == nil {
		e.first = p
	} else {
		e.last.next = p
	}
	e.last = p
	return e
}

// remove takes a pod out of the queue, if it is there.
func (q *queue) remove(p *pending) {
	e := p.entry
	if e == nil {
		return
	}
	if e.first == e.last {
		q.detach(e)
		q.leaveBacklog(e)
		if e.likeness != (likeness{}) {
			delete(q.shared, e.likeness)
			e.likeness = likeness{}
		}
	}
	if p.next == nil {
		e.last = p.previous
	} else {
		p.next.previous = p.previous
	}
	if p.previous != nil {
		p.previous.next = p.next
	} else {
		e.first = p.next
		if e.heap != nil {
			e.heap.fix(e)
		}
	}
	p.entry, p.previous, p.next = nil, nil, nil
}

func (q *queue) detach(e *entry) {
	if e.heap != nil {
		e.heap.remove(e)
	} else if l := e.lot; l != nil {
		last := len(l.entries) - 1
		l.entries[e.index] = l.entries[last]
		l.entries[e.index].index = e.index
		l.entries[last] = nil
		l.entries, e.lot = l.entries[:last], nil
	}
}

// activate lets an entry skip its back-off.
func (q *queue) activate(e *entry) {
	if e.heap != &q.active && e.first != nil {
		q.move(e, &q.active)
	}
}

func (q *queue) move(e *entry, to *entryHeap) {
	q.detach(e)
	to.push(e)
	q.s.rouse()
}

// requeue lets a parked entry go on, after what remains of its back-off.
func (q *queue) requeue(e *entry) {
	if e.lot == nil {
		return
	}
	e.countPasses()
	q.catchUp(e)
	now, expiry := q.s.api.Now(), e.failedAt+backoff.Nth(e.failures)
	e.release = engine.NextTick(expiry, q.backoffPhase, time.Second)
	switch {
	case e.lot.by == byNobody:
		e.release = q.nextErrorRetry(e)
		q.move(e, &q.erred)
	case expiry > now || q.popsBackoff && e.release > now:
		q.move(e, &q.backingOff)
	default:
		q.move(e, &q.active)
	}
}

// nextErrorRetry is the next turn of a pod that found no nodes at all. No plugin rejected it, so it was never really parked, but polled.
func (q *queue) nextErrorRetry(e *entry) time.Duration {
	now, at := q.s.api.Now(), e.failedAt
	for failures := e.failures; failures < seasoned; failures++ {
		at = engine.NextTick(at+backoff.Nth(failures), q.backoffPhase, time.Second)
		if at > now {
			return at
		}
	}
	period := backoff.Most + time.Second
	return engine.NextTick(now, at+period, period)
}

// hint reports whether the plugins that rejected a pod think that an event can help it.
type hint func(p *pending, by rejectors) bool

func always(*pending, rejectors) bool { return true }

// wake requeues the parked pods that one of the plugins rejected, and that an event can help.
func (q *queue) wake(plugins rejectors, helps hint) {
	q.wakeLots(false, plugins, helps)
	q.wakeLots(true, plugins, helps)
}

func (q *queue) wakeLots(inBacklogs bool, plugins rejectors, helps hint) {
	for _, l := range q.parked {
		by := l.by & plugins
		if by == 0 || l.inBacklogs != inBacklogs {
			continue
		}
		for i := len(l.entries) - 1; i >= 0; i-- {
			if e := l.entries[i]; helps(e.first, by) {
				q.requeue(e)
			}
		}
	}
}

// due is the time from which next returns a pod.
func (q *queue) due() time.Duration {
	if q.active.Len() > 0 || q.popsBackoff && q.backingOff.Len() > 0 || slices.ContainsFunc(q.backlogs, (*backlog).due) {
		return 0
	}
	return min(q.backingOff.firstRelease(), q.erred.firstRelease())
}

// next returns the pod whose turn it is, or nil. It stays in the queue until it is removed or parked.
func (q *queue) next() *pending {
	q.proceed()
	for _, waiting := range [...]*entryHeap{&q.backingOff, &q.erred} {
		for waiting.firstRelease() <= q.s.api.Now() {
			q.move(waiting.slots[0].entry, &q.active)
		}
	}
	switch {
	case q.active.Len() > 0:
		return q.active.slots[0].entry.first
	case q.popsBackoff && q.backingOff.Len() > 0:
		return q.backingOff.slots[0].entry.first
	}
	return nil
}

// likeness is equal for pods that fail alike.
type likeness struct {
	shape  *placement.Shape
	gang   *gang
	labels string
	// In a backlog, a pod is like no other.
	backlog *backlog
	only    *pending
}

func (q *queue) likenessOf(p *pending, f failure) (like likeness) {
	// A nominated pod has room of its own, and a gang's pods take turns at failing once they get to the nodes.
	if p.failures < seasoned || p.Nominee != nil || p.gang != nil && f.objection == nil {
		return likeness{}
	}
	like.shape, like.gang = p.Shape, p.gang
	like.backlog = q.backlogFor(p, f)
	if like.backlog != nil {
		like.only = p
	}
	if f.relational {
		like.labels = labels.Set(p.Labels).String()
	}
	return like
}

// park holds a pod that has failed, and returns its entry.
func (q *queue) park(p *pending, f failure) *entry {
	p.failures++
	e := q.entryFor(p, f)
	e.rejection = f.rejection
	q.detach(e)
	e.failedAt, e.failures, e.generation = q.s.api.Now(), p.failures, q.s.generation()
	inBacklog := e.backlog != nil
	i := slices.IndexFunc(q.parked, func(l *lot) bool { return l.by == f.by && l.inBacklogs == inBacklog })
	if i < 0 {
		i, q.parked = len(q.parked), append(q.parked, &lot{by: f.by, inBacklogs: inBacklog})
	}
	e.lot, e.index = q.parked[i], len(q.parked[i].entries)
	e.lot.entries = append(e.lot.entries, e)
	q.stir()
	q.flush.NoLaterThan(q.flushTime(e.failedAt))
	return e
}

func (q *queue) entryFor(p *pending, f failure) *entry {
	like := q.likenessOf(p, f)
	alone := like == likeness{}
	if e := p.entry; e != nil && e.likeness == like && !e.untried {
		if alone {
			p.since = q.s.api.Now()
		}
		return e
	}
	// A seasoned pod takes its place along into a backlog.
	if like.backlog == nil || p.entry == nil || p.entry.likeness == (likeness{}) {
		p.since = q.s.api.Now()
	}
	q.remove(p)
	if e := q.shared[like]; e != nil {
		return q.join(p, e)
	}
	e := q.join(p, &entry{likeness: like})
	if like.backlog != nil {
		q.joinBacklog(e)
	}
	if !alone && like.only == nil {
		if q.shared == nil {
			q.shared = map[likeness]*entry{}
		}
		q.shared[like] = e
	}
	return e
}
