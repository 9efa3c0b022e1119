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
	lines     map[*queue]*line
	// taken is what the victims so far hold, by their queue.
	taken map[*queue]quantities
	// stretch numbers the turns that have come to nothing in a row, all in one line. The next of such a kind would follow at once.
	stretch uint64
	last    *line
}

// line is what is left of a queue's jobs: those of the session, and those of its backlog.
type line struct {
	turns    []turn
	sleepers []sleeper
}

// newOrder has the jobs of the session that it admits and, but for victims, all that are dormant.
func (ssn *session) newOrder(ofVictims bool, admits func(*job) bool) *order {
	o := &order{ssn: ssn, ofVictims: ofVictims, lines: map[*queue]*line{}, taken: map[*queue]quantities{}}
	for _, j := range ssn.jobs {
		if admits(j) && j.queue != nil && len(j.queue.children) == 0 {
			l := o.lineOf(j.queue)
			l.turns = append(l.turns, o.turnOf(j, j.sets))
		}
	}
	for _, l := range o.lines {
		slices.SortFunc(l.turns, o.compareTurns)
	}
	for _, q := range ssn.queues {
		if !ofVictims && len(q.sleepers) > 0 {
			o.lineOf(q).sleepers = q.sleepers
		}
	}
	return o
}

func (o *order) lineOf(q *queue) *line {
	if o.lines[q] == nil {
		o.lines[q] = &line{}
	}
	return o.lines[q]
}

func (o *order) turnOf(j *job, g gang) turn {
	if o.ofVictims {
		return turn{job: j, gang: g, excess: g.excess()}
	}
	return waitingTurn(j, g)
}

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
	t, l := o.turnOf(j, g), o.lineOf(j.queue)
	at, _ := slices.BinarySearchFunc(l.turns, t, o.compareTurns)
	l.turns = slices.Insert(l.turns, at, t)
}

// first is nil for a line that is empty. So is sleeper, unless the turn is one's.
func (l *line) first() (t *turn, sleeper *sleeper) {
	if l == nil {
		return nil, nil
	}
	for len(l.sleepers) > 0 && l.sleepers[0].enlisted {
		l.sleepers = l.sleepers[1:]
	}
	switch {
	case len(l.sleepers) > 0 && (len(l.turns) == 0 || compareTurns(l.sleepers[0].turn, l.turns[0]) < 0):
		return &l.sleepers[0].turn, &l.sleepers[0]
	case len(l.turns) > 0:
		return &l.turns[0], nil
	}
	return nil, nil
}

// all takes the jobs out one by one. The loop may put some back. It has to enlist a job that it changes.
func (o *order) all(yield func(turn) bool) {
	for leaf := o.bestLeaf(o.ssn.root); leaf != nil; leaf = o.bestLeaf(o.ssn.root) {
		l := o.lines[leaf]
		if l != o.last {
			o.ssn.stretches++
			o.stretch = o.ssn.stretches
		}
		t, sleeper := l.first()
		if sleeper != nil {
			l.sleepers = l.sleepers[1:]
		} else {
			l.turns = l.turns[1:]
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
		j.berth.kind.passed = o.stretch
	}
	before := len(l.sleepers)
	if len(l.turns) > 0 {
		before = placeAmong(l.sleepers, l.turns[0])
	}
	skipped := 0
	for skipped < before && l.sleepers[skipped].kind.passed == o.stretch {
		skipped++
	}
	l.sleepers = l.sleepers[skipped:]
}

// contender is a queue, with the leaf below it whose turn it is.
type contender struct{ queue, leaf *queue }

// bestLeaf is nil if no job is left below a queue.
func (o *order) bestLeaf(q *queue) *queue {
	if t, _ := o.lines[q].first(); t != nil {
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
	next, _ := o.lines[c.leaf].first()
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
