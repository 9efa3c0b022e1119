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
}

func (q *queue) flushTime(e *entry) time.Duration {
	return engine.NextTick(e.failedAt+longestParking, q.flushPhase, flushPeriod)
}

// catchUp counts the tries that were skipped before now.
func (q *queue) catchUp(e *entry) {
	first, now := q.flushTime(e), q.s.api.Now()
	if first < now && e.lot.by != byNobody {
		more := (now - first - 1) / retryPeriod
		e.failedAt = first + more*retryPeriod
		e.failures += 1 + int(more)
		e.first.failures = max(e.first.failures, e.failures)
		if e.likeness == (likeness{}) {
			e.first.since = e.failedAt
		}
	}
}

func (q *queue) flushLeftovers() {
	now, next, generation := q.s.api.Now(), view.Never, q.s.generation()
	for _, l := range q.parked {
		for i := len(l.entries) - 1; i >= 0 && l.by != byNobody; i-- {
			e := l.entries[i]
			q.catchUp(e)
			switch due := q.flushTime(e); {
			case e.generation == generation && !e.first.gang.backedOffAt(e.failedAt):
				q.asleep = true
			case due <= now:
				q.requeue(e)
			default:
				next = min(next, due)
			}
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
