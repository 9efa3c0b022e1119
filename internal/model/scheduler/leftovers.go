package scheduler

import (
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/view"
)

const (
	longestParking = 5 * time.Minute
	flushPeriod    = 30 * time.Second
	// retryPeriod is how often a pod that nothing wakes is tried: each failure comes just after a flush.
	retryPeriod = longestParking + flushPeriod
)

// leftovers gives the pods that no event woke another try. A try in an unchanged cluster would fail
// as the last one did, so it is skipped, and the loop sleeps until something changes.
type leftovers struct {
	flush      *engine.Timer
	flushPhase time.Duration
	// asleep means that pods are parked, yet flush is not set.
	asleep bool
	// nodesChanged means that the messages in backlogs may count other nodes than there are.
	nodesChanged bool
}

func (q *queue) flushTime(failedAt time.Duration) time.Duration {
	return engine.NextTick(failedAt+longestParking, q.flushPhase, flushPeriod)
}

// skipped counts the tries after a failure that were skipped before now, and returns the time of the last failure.
func (q *queue) skipped(failedAt time.Duration) (tries int, last time.Duration) {
	first, now := q.flushTime(failedAt), q.s.api.Now()
	if first >= now {
		return 0, failedAt
	}
	more := (now - first - 1) / retryPeriod
	return 1 + int(more), first + more*retryPeriod
}

// catchUp counts those of an entry.
func (q *queue) catchUp(e *entry) {
	if tries, last := q.skipped(e.failedAt); tries > 0 && e.lot.by != byNobody {
		e.failedAt = last
		e.failures += tries
		e.first.failures = max(e.first.failures, e.failures)
		if e.likeness == (likeness{}) {
			e.first.since = e.failedAt
		}
	}
}

func (q *queue) flushLeftovers() {
	now, next, generation := q.s.api.Now(), view.Never, q.s.generation()
	for _, l := range q.parked {
		for i := len(l.entries) - 1; i >= 0 && l.by != byNobody && !l.inBacklogs; i-- {
			e := l.entries[i]
			q.catchUp(e)
			switch due := q.flushTime(e.failedAt); {
			case e.generation == generation && !e.first.gang.backedOffAt(e.failedAt):
				q.asleep = true
			case due <= now:
				q.requeue(e)
			default:
				next = min(next, due)
			}
		}
	}
	if q.nodesChanged {
		q.nodesChanged = false
		q.wakeLots(true, ^rejectors(0), always)
	}
	for _, b := range q.backlogs {
		_, b.failedAt = q.skipped(b.failedAt)
		switch due := q.flushTime(b.failedAt); {
		case b.generation == generation:
			q.asleep = true
		case due <= now:
			q.rewind(b)
			q.asleep = true
		default:
			next = min(next, due)
		}
	}
	if next != view.Never {
		q.flush.NoLaterThan(next)
	}
}

// stir follows each change to the cluster.
func (q *queue) stir() {
	if q.asleep {
		q.asleep = false
		q.flush.NoLaterThan(engine.NextTick(q.s.api.Now(), q.flushPhase, flushPeriod))
	}
}
