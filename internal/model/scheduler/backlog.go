package scheduler

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/placement"
)

// backlog holds seasoned pods that wait only for room. Where an event would wake them all, it goes through
// them in their order and wakes those for which there may be room, one at a time. The others keep their messages.
//
// It takes no pod of a gang. Each failure sends a gang to the back, so who is in front depends on every attempt.
type backlog struct {
	backlogKey
	line placement.Line[*entry]
	// failedAt and generation are those of the last pass, as if every entry had been tried in it.
	failedAt   time.Duration
	generation uint64

	// During a pass, from is where it goes on once the entry that it has woken is out of the heaps.
	passing bool
	from    placement.Rank
	woken   *entry
}

type backlogKey struct {
	family   placement.Family
	priority int32
}

// backlogFor returns where a seasoned pod waits that has failed in some way, or nil.
func (q *queue) backlogFor(p *pending, f failure) *backlog {
	if p.gang != nil || !f.by.has(byResources) || f.relational {
		return nil
	}
	key := backlogKey{p.Shape.Family(), p.Priority()}
	if i := slices.IndexFunc(q.backlogs, func(b *backlog) bool { return b.backlogKey == key }); i >= 0 {
		return q.backlogs[i]
	}
	if len(q.shared) < q.longBacklog {
		return nil
	}
	b := &backlog{backlogKey: key, failedAt: q.s.api.Now(), generation: q.s.generation()}
	q.backlogs = append(q.backlogs, b)
	return b
}

func (q *queue) joinBacklog(e *entry) {
	e.rank = placement.Rank{Since: e.first.since, UID: e.first.UID}
	e.backlog.line.Join(e, e.rank, e.first.Shape.Need(1))
}

func (q *queue) leaveBacklog(e *entry) {
	if b := e.backlog; b != nil {
		b.line.Leave(e.rank)
	}
}

// beginPass starts afresh in the backlogs up to a priority.
func (q *queue) beginPass(highest int32) {
	for _, b := range q.backlogs {
		if b.priority <= highest {
			q.rewind(b)
		}
	}
}

func (q *queue) rewind(b *backlog) {
	b.passing, b.from, b.woken = true, placement.Rank{}, nil
	q.s.rouse()
}

func (b *backlog) due() bool { return b.passing && (b.woken == nil || b.woken.heap == nil) }

// proceed wakes the next entry of each pass, and drops the backlogs that are empty.
func (q *queue) proceed() {
	q.backlogs = slices.DeleteFunc(q.backlogs, func(b *backlog) bool { return b.line.Empty() })
	for _, b := range q.backlogs {
		for b.due() {
			q.wakeNext(b)
		}
	}
}

func (q *queue) wakeNext(b *backlog) {
	e, found := b.line.First(b.from, func(need *placement.Need) bool { return q.s.cache.MayMeet(b.family, need) })
	b.woken, b.passing = e, found
	if found {
		b.from = e.rank.Next()
		q.requeue(e)
		return
	}
	b.generation = q.s.generation()
	if now := q.s.api.Now(); q.popsBackoff || now >= b.failedAt+backoff.Most {
		b.failedAt = now
	}
}

// countPasses gives an entry the time of the last try that it was spared.
func (e *entry) countPasses() {
	if b := e.backlog; b != nil {
		e.failedAt = max(e.failedAt, b.failedAt)
	}
}
