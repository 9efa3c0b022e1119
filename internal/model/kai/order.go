package kai

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/sorted"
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
	admits    func(*job) bool
	lines     map[*queue]*line
	// taken is what the victims so far hold, by their queue.
	taken map[*queue]quantities
	// stretch numbers the turns that have come to nothing in a row, all in one line. The next of such a kind would follow at once.
	stretch uint64
	last    *line
}

// line is what is left of a queue's jobs: those of the session, and those of its backlog or else its steady victims.
type line struct {
	turns    []turn
	sleepers []sleeper
	steady   []turn
}

// newOrder has the jobs of the session that it admits, and all that are dormant.
func (ssn *session) newOrder(admits func(*job) bool) *order {
	o := &order{ssn: ssn, admits: admits}
	o.lineUp()
	for _, q := range ssn.queues {
		if len(q.sleepers) > 0 {
			o.lineOf(q).sleepers = q.sleepers
		}
	}
	return o
}

// newVictimOrder has the jobs that it admits. Of the steady ones in a queue, it must admit none after one that it does not.
func (ssn *session) newVictimOrder(admits func(*job) bool) *order {
	o := &order{ssn: ssn, ofVictims: true, admits: admits, taken: map[*queue]quantities{}}
	o.lineUp()
	for _, q := range ssn.queues {
		if len(q.victims) > 0 {
			o.lineOf(q).steady = q.victims
		}
	}
	return o
}

func (o *order) lineUp() {
	o.lines = map[*queue]*line{}
	for _, j := range o.ssn.jobs {
		if j.inLeaf() && o.admits(j) {
			l := o.lineOf(j.queue)
			l.turns = append(l.turns, o.turnOf(j, j.sets))
		}
	}
	for _, l := range o.lines {
		slices.SortFunc(l.turns, o.compareTurns)
	}
}

func (o *order) lineOf(q *queue) *line {
	if o.lines[q] == nil {
		o.lines[q] = &line{}
	}
	return o.lines[q]
}

func (o *order) turnOf(j *job, g gang) turn {
	if o.ofVictims {
		return victimsTurn(j, g)
	}
	return waitingTurn(j, g)
}

func victimsTurn(j *job, g gang) turn { return turn{job: j, gang: g, excess: g.excess()} }

func waitingTurn(j *job, g gang) turn {
	return turn{job: j, gang: g, excess: g.excess(), asks: asksOf(g.toAllocate(true))}
}

// compareTurns is JobOrderFn.
func compareTurns(a, b turn) int {
	order := cmp.Or(cmp.Compare(b.priority, a.priority), a.excess-b.excess, cmp.Compare(a.second, b.second))
	if order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.key.Name, b.key.Name), a.number-b.number)
}

func (o *order) compareTurns(a, b turn) int {
	if o.ofVictims {
		return compareTurns(b, a)
	}
	return compareTurns(a, b)
}

func (o *order) push(j *job, g gang) {
	l := o.lineOf(j.queue)
	l.turns = sorted.Insert(l.turns, o.turnOf(j, g), o.compareTurns)
}

// first is nil for a line that is empty. Outside means that the job is not one of the session's.
func (o *order) first(l *line) (t *turn, outside bool) {
	if l == nil {
		return nil, false
	}
	for len(l.sleepers) > 0 && l.sleepers[0].enlisted {
		l.sleepers = l.sleepers[1:]
	}
	for len(l.steady) > 0 && l.steady[len(l.steady)-1].enlisted {
		l.steady = l.steady[:len(l.steady)-1]
	}
	if len(l.sleepers) > 0 {
		t = &l.sleepers[0].turn
	} else if last := len(l.steady) - 1; last >= 0 && o.admits(l.steady[last].job) {
		t = &l.steady[last]
	}
	if len(l.turns) > 0 && (t == nil || o.compareTurns(l.turns[0], *t) < 0) {
		return &l.turns[0], false
	}
	return t, t != nil
}

// all takes the jobs out one by one. The loop may put some back. It has to enlist a job that it changes.
func (o *order) all(yield func(turn) bool) {
	for leaf := o.bestLeaf(o.ssn.root); leaf != nil; leaf = o.bestLeaf(o.ssn.root) {
		l := o.lines[leaf]
		if l != o.last {
			o.ssn.stretches++
			o.stretch = o.ssn.stretches
		}
		t, outside := o.first(l)
		switch {
		case !outside:
			l.turns = l.turns[1:]
		case o.ofVictims:
			l.steady = l.steady[:len(l.steady)-1]
		default:
			l.sleepers = l.sleepers[1:]
		}
		if o.ofVictims {
			o.taken[leaf] = o.taken[leaf].plus(t.gang.allocated(), 1)
		}
		o.last = nil
		if !yield(*t) {
			return
		}
	}
}

// pass says that a job's turn has changed nothing, and so skips the dormant jobs that follow it and are like those passed.
func (o *order) pass(j *job) {
	l := o.lines[j.queue]
	o.last = l
	if j.berth != nil && onlyWaits(j) {
		j.queue.pass(j.berth.kind, o.stretch)
	}
	before := len(l.sleepers)
	if len(l.turns) > 0 {
		before, _ = slices.BinarySearchFunc(l.sleepers, sleeper{turn: l.turns[0]}, compareSleepers)
	}
	skipped := 0
	if b := &j.queue.backlog; b.stretch == o.stretch && b.passed == len(b.kinds) {
		skipped = before
	}
	for skipped < before && l.sleepers[skipped].kind.passed == o.stretch {
		skipped++
	}
	l.sleepers = l.sleepers[skipped:]
}

// contender is a queue, with the leaf below it whose turn it is.
type contender struct{ queue, leaf *queue }

// bestLeaf is nil if no job is left below a queue.
func (o *order) bestLeaf(q *queue) *queue {
	if t, _ := o.first(o.lines[q]); t != nil {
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
	q := c.queue
	next, _ := o.first(o.lines[c.leaf])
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
