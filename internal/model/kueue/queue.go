package kueue

import "math"

// queue is a ClusterQueue with its workloads.
type queue struct {
	object *ClusterQueue
	// spec is the object's as of the last rebuild.
	spec   ClusterQueueSpec
	node   *quotaNode
	tree   *tree
	active bool

	classes map[classKey]*class
	// pending has both of Kueue's sets in the order of admission: those to be tried, which ready counts, and the inadmissible, which are parked.
	pending line
	ready   int
	// None that is ready comes before from. If located, cursor is where that is.
	from    order
	cursor  position
	located bool
	// clock rises whenever a class is parked or all are brought back, which they last were at unparked.
	clock, unparked int64
	// sticky stays at the head while it waits for its victims.
	sticky *workload
	// holders hold quota, in the order in which they would be preempted.
	holders line

	attempt attempt
	source  source
	outlook outlook
}

func newQueue(object *ClusterQueue, node *quotaNode, tree *tree) *queue {
	return &queue{object: object, spec: object.Spec, node: node, tree: tree, classes: map[classKey]*class{}, clock: 1, unparked: 1}
}

// admissionOrder is a pending workload's.
func (w *workload) admissionOrder() order {
	if w.sticky {
		return order{math.MinInt64, w.queuedSecond, w.uid}
	}
	return order{-int64(w.priority), w.queuedSecond, w.uid}
}

// isParked goes by since, which is the clock when the workload joined or, if it was parked by itself, minus that round's unparked.
// So a class is parked, and all are brought back, without a look at any workload.
func (q *queue) isParked(p *place) bool {
	return p.since == -q.unparked || p.class.parkedAt > max(p.since, q.unparked)
}

// parkedOf counts a class's workloads that are.
func (q *queue) parkedOf(c *class) *int {
	if c.countedIn != q.unparked {
		c.countedIn, c.parked = q.unparked, 0
	}
	return &c.parked
}

// first is the place of the workload to try next, or nil.
func (q *queue) first() *place {
	if q.ready == 0 {
		return nil
	}
	if !q.located {
		q.cursor, q.located = q.pending.find(&q.from), true
	}
	p := q.pending.at(q.cursor)
	for q.isParked(p) {
		q.cursor = q.pending.next(q.cursor)
		p = q.pending.at(q.cursor)
	}
	q.from = p.order
	return p
}

// head is the workload to try next, or nil.
func (q *queue) head() *workload {
	if p := q.first(); p != nil {
		return p.workload
	}
	return nil
}

// placeOf is for a workload that is in line.
func (q *queue) placeOf(w *workload) (*place, position) {
	if q.located {
		if p := q.pending.at(q.cursor); p != nil && p.workload == w {
			return p, q.cursor
		}
	}
	at := q.pending.find(new(w.admissionOrder()))
	return q.pending.at(at), at
}

func (q *queue) push(w *workload, c *class, parked bool) {
	w.class = c
	w.shutOut = parked && c.excluded
	if w.shutOut {
		return
	}
	p := place{order: w.admissionOrder(), workload: w, class: c, since: q.clock}
	if parked {
		p.since = -q.unparked
		*q.parkedOf(c)++
	} else {
		if q.ready == 0 || p.before(&q.from) {
			q.from = p.order
		}
		q.ready++
	}
	c.size++
	q.pending.insert(p)
	q.located = false
}

// remove reports whether the workload was parked.
func (q *queue) remove(w *workload) (parked bool) {
	c := w.class
	w.class = nil
	if w.shutOut {
		w.shutOut = false
		return true
	}
	p, at := q.placeOf(w)
	parked = q.isParked(p)
	if parked {
		*q.parkedOf(c)--
	} else {
		q.ready--
	}
	c.size--
	q.located = q.located && at == q.cursor
	q.cursor = q.pending.remove(at)
	return parked
}

func (q *queue) hasParked(w *workload) bool {
	if w.class == nil || w.shutOut {
		return w.shutOut
	}
	p, _ := q.placeOf(w)
	return q.isParked(p)
}

// park sets aside a workload that was to be tried and, if asked, all of its class, since one's failure is every one's.
func (q *queue) park(p *place, withItsClass bool) {
	c := p.class
	parked := q.parkedOf(c)
	p.tried = true
	if !withItsClass {
		p.since = -q.unparked
		*parked++
		q.ready--
		return
	}
	q.clock++
	q.ready -= c.size - *parked
	c.parkedAt, *parked = q.clock, c.size
}

// shutOut parks for good a workload of a namespace that the queue is closed to.
func (q *queue) shutOut(w *workload) {
	c := w.class
	q.remove(w)
	q.push(w, c, true)
}

// unpark reports whether any workload came back.
func (q *queue) unpark() bool {
	if q.ready == q.pending.len {
		return false
	}
	q.clock++
	q.unparked, q.ready = q.clock, q.pending.len
	q.from, q.cursor, q.located = q.pending.at(position{}).order, position{}, true
	return true
}

// stick makes w the head for as long as it is pending.
func (q *queue) stick(w *workload) {
	if q.sticky == w {
		return
	}
	if old := q.sticky; old != nil {
		q.setSticky(old, false)
	}
	q.sticky = w
	q.setSticky(w, true)
}

func (q *queue) setSticky(w *workload, sticky bool) {
	c := w.class
	parked := q.remove(w)
	w.sticky = sticky
	q.push(w, c, parked)
}
