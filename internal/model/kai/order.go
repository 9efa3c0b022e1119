package kai

import (
	"cmp"
	"slices"
)

// turn is a job in an order, with the pods that it still has there.
type turn struct {
	*job
	gang gang
	// asks is for the pods that it would place next, and excess is its gang's, as both were when it joined the order.
	asks   quantities
	excess int
}

// order is JobsOrderByQueues. That of victims runs backwards.
type order struct {
	ssn       *session
	ofVictims bool
	lines     map[*queue][]turn
	// taken is what the victims so far hold, by their queue.
	taken map[*queue]quantities
}

func (ssn *session) newOrder(ofVictims bool, admits func(*job) bool) *order {
	o := &order{ssn: ssn, ofVictims: ofVictims, lines: map[*queue][]turn{}, taken: map[*queue]quantities{}}
	for _, j := range ssn.jobs {
		if j.queue != nil && len(j.queue.children) == 0 && admits(j) {
			o.lines[j.queue] = append(o.lines[j.queue], o.turnOf(j, j.sets))
		}
	}
	for _, line := range o.lines {
		slices.SortFunc(line, o.compareTurns)
	}
	return o
}

func (o *order) turnOf(j *job, g gang) turn {
	t := turn{job: j, gang: g, excess: g.excess()}
	if !o.ofVictims {
		t.asks = asksOf(g.toAllocate(true))
	}
	return t
}

// compareTurns is JobOrderFn.
func (o *order) compareTurns(a, b turn) int {
	if o.ofVictims {
		a, b = b, a
	}
	return cmp.Or(cmp.Compare(b.priority, a.priority), a.excess-b.excess, cmp.Compare(a.second, b.second), cmp.Compare(a.key.Name, b.key.Name))
}

func (o *order) push(j *job, g gang) {
	t, line := o.turnOf(j, g), o.lines[j.queue]
	at, _ := slices.BinarySearchFunc(line, t, o.compareTurns)
	o.lines[j.queue] = slices.Insert(line, at, t)
}

// all takes the jobs out one by one. The loop may put some back.
func (o *order) all(yield func(turn) bool) {
	for leaf := o.bestLeaf(o.ssn.root); leaf != nil; leaf = o.bestLeaf(o.ssn.root) {
		t := o.lines[leaf][0]
		o.lines[leaf] = o.lines[leaf][1:]
		if o.ofVictims {
			o.taken[leaf] = o.taken[leaf].plus(t.gang.allocated(), 1)
		}
		if !yield(t) {
			return
		}
	}
}

// contender is a queue, with the leaf below it whose turn it is.
type contender struct{ queue, leaf *queue }

// bestLeaf is nil if no job is left below a queue.
func (o *order) bestLeaf(q *queue) *queue {
	if len(o.lines[q]) > 0 {
		return q
	}
	var best contender
	for _, child := range q.children {
		c := contender{child, o.bestLeaf(child)}
		if c.leaf != nil && (best.leaf == nil || o.compareQueues(c, best) < 0 != o.ofVictims) {
			best = c
		}
	}
	return best.leaf
}

// compareQueues is GetQueueOrderResult.
func (o *order) compareQueues(left, right contender) int {
	l, r := o.standingOf(left), o.standingOf(right)
	a, b := left.queue, right.queue
	return cmp.Or(
		first(!l.overused, !r.overused), first(l.starved, r.starved), b.Spec.priority-a.Spec.priority, first(!l.unentitled, !r.unentitled),
		cmp.Compare(l.shareAfter, r.shareAfter), cmp.Compare(l.share, r.share),
		first(a.allocatable().within(b.allocatable()), b.allocatable().within(a.allocatable())),
		cmp.Compare(a.second, b.second), cmp.Compare(a.rank, b.rank))
}

type standing struct {
	// overused means past its fair share in everything, starved within its quota with the job, and unentitled wanting what it has no share of.
	overused, starved, unentitled bool
	share, shareAfter             float64
}

func (o *order) standingOf(c contender) standing {
	q, next := c.queue, o.lines[c.leaf][0]
	withJob := q.allocated.plus(next.asks, 1)
	s := standing{overused: true, starved: withJob.within(q.Spec.quota), share: q.dominantShare(q.allocated, o.ssn.root.fairShare)}
	for r, allocatable := range q.allocatable() {
		s.overused = s.overused && q.fairShare[r] < q.allocated[r]
		s.unentitled = s.unentitled || allocatable == 0 && withJob[r] > 0
	}
	if o.ofVictims {
		withJob = withJob.plus(o.taken[c.leaf], -1).plus(next.gang.allocated(), -1)
	}
	s.shareAfter = q.dominantShare(withJob, o.ssn.root.fairShare)
	return s
}
