package engine

import "time"

// Timer calls a function at a virtual time. Setting and firing it allocates nothing.
type Timer struct {
	sequence uint64 // 0 while it is not set
	fire     func()
	recycle  bool
	at       time.Duration
	engine   *Engine
	owner    string
}

// NewTimer returns a timer that is not set. Owner names the controller, for the report of an endless loop.
func (e *Engine) NewTimer(owner string, fire func()) *Timer {
	return new(e.MakeTimer(owner, fire))
}

// MakeTimer is NewTimer for a field, which spares an allocation. The timer must not be copied once it has been set.
func (e *Engine) MakeTimer(owner string, fire func()) Timer {
	return Timer{engine: e, owner: owner, fire: fire}
}

// Reset sets the timer to fire delay from now, in place of any earlier setting.
func (t *Timer) Reset(delay time.Duration) {
	t.ResetAt(t.engine.now + delay)
}

// ResetAt sets the timer to fire at a time, or now if that has passed.
func (t *Timer) ResetAt(at time.Duration) {
	t.Stop()
	e := t.engine
	e.sequence++
	t.sequence, t.at = e.sequence, max(at, e.now)
	e.queue.push(entry{at: t.at, sequence: t.sequence, timer: t})
}

// NoLaterThan sets the timer to fire at a time, unless it is set to fire sooner.
func (t *Timer) NoLaterThan(at time.Duration) {
	if !t.IsSet() || at < t.at {
		t.ResetAt(at)
	}
}

// Stop keeps the timer from firing.
func (t *Timer) Stop() {
	if !t.IsSet() {
		return
	}
	t.sequence = 0
	t.engine.queue.noteStale()
}

// IsSet reports whether the timer will fire.
func (t *Timer) IsSet() bool { return t.sequence != 0 }

// At is when a set timer will fire.
func (t *Timer) At() time.Duration { return t.at }
