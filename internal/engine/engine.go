// Package engine is a virtual clock with a queue of timers. It knows nothing of Kubernetes.
//
// Timers fire in order of time, and then in the order in which they were set.
package engine

import (
	"fmt"
	"time"
)

// The limits on one trial.
const (
	maxEvents          = 2_000_000_000
	maxEventsAtInstant = 10_000_000
)

// LimitError says that a trial ran past a limit on events.
type LimitError struct{ text string }

func (e *LimitError) Error() string { return e.text }

// Engine runs timers on one goroutine. The zero Engine is ready, at time 0.
type Engine struct {
	// until is where the present Run ends.
	now, until time.Duration
	queue      queue
	// sequence numbers each setting of a timer. An entry whose number is no longer its timer's is stale.
	sequence uint64
	spare    []*Timer

	fired, firedBeforeInstant uint64
	digest                    uint64
	err                       error
}

// Now is the time since the trial began.
func (e *Engine) Now() time.Duration { return e.now }

// Fired counts the events so far.
func (e *Engine) Fired() uint64 { return e.fired }

// Digest sums up the time and order of every event so far; a rerun must give the same.
func (e *Engine) Digest() uint64 { return e.digest }

// Idle reports whether no timer is set, so that nothing will ever happen by itself.
func (e *Engine) Idle() bool { return e.queue.len() == e.queue.stale }

// Abort ends the run after the current event; Run returns err from then on.
func (e *Engine) Abort(err error) {
	if e.err == nil {
		e.err = err
	}
}

// After calls fire once, delay from now. Owner names the controller, for the report of an endless loop.
func (e *Engine) After(delay time.Duration, owner string, fire func()) {
	var t *Timer
	if last := len(e.spare) - 1; last >= 0 {
		t, e.spare = e.spare[last], e.spare[:last]
	} else {
		t = &Timer{engine: e, recycle: true}
	}
	t.owner, t.fire = owner, fire
	t.Reset(delay)
}

// Run fires timers up to and including until, and leaves the clock there. After each instant's
// last event it asks pause, and if that is true it returns with the clock at that instant.
func (e *Engine) Run(until time.Duration, pause func() bool) error {
	eventful := false
	e.until = until
	for e.err == nil {
		next, due := e.peek(until)
		if !due || next.at > e.now {
			if eventful && pause() {
				return nil
			}
			e.firedBeforeInstant = e.fired
			if !due {
				e.now = max(e.now, until)
				return nil
			}
			e.now = next.at
		}
		e.queue.pop()
		e.fire(next)
		eventful = true
	}
	return e.err
}

// SkipTo lets the event that is firing go on as the next one, at a later time, if nothing else is due by then. That spares
// a busy model the queue. Run does not pause in between, so the event must have done nothing that a pause waits for.
func (e *Engine) SkipTo(at time.Duration) bool {
	alone := e.fired-e.firedBeforeInstant == 1 && (!e.queue.fill() || at < e.queue.first().at)
	if !alone || at <= e.now || at > e.until || e.err != nil || e.fired >= maxEvents {
		return false
	}
	e.now, e.firedBeforeInstant = at, e.fired
	e.fired++
	return true
}

// FreeUntil is the last moment before anything else can happen: the next event, the end of the Run, or a pause after this instant.
// The event that is firing may do now what it would do up to then, provided that it does nothing that a pause waits for.
func (e *Engine) FreeUntil() time.Duration {
	if e.fired-e.firedBeforeInstant != 1 {
		return e.now
	}
	next, due := e.peek(e.until)
	if due {
		return next.at - 1
	}
	return e.until
}

// peek returns the next live entry, and whether it is due by until.
func (e *Engine) peek(until time.Duration) (entry, bool) {
	for e.queue.fill() {
		next := e.queue.first()
		if next.live() {
			return next, next.at <= until
		}
		e.queue.pop()
		e.queue.stale--
	}
	return entry{}, false
}

func (e *Engine) fire(next entry) {
	const fnvPrime = 1099511628211
	t := next.timer
	e.fired++
	e.digest = (e.digest ^ uint64(next.at) ^ next.sequence<<32) * fnvPrime
	switch {
	case e.fired > maxEvents:
		e.err = &LimitError{"the trial is past the limit of 2 billion events"}
	case e.fired-e.firedBeforeInstant > maxEventsAtInstant:
		e.err = &LimitError{fmt.Sprintf("the trial is past the limit of 10 million events at one instant: %s loops at %v", t.owner, e.now)}
	}
	fire := t.fire
	t.sequence = 0
	if t.recycle {
		t.fire = nil
		e.spare = append(e.spare, t)
	}
	fire()
}

// NextTick is the first time after now of a loop that ran at phase and has run every period since.
// It lets a periodic controller sleep while idle, and wake exactly when it would have looked.
func NextTick(now, phase, period time.Duration) time.Duration {
	if now < phase {
		return phase
	}
	return now + period - (now-phase)%period
}
