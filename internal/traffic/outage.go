package traffic

import "time"

// outage finds the longest stretch in which requests were due and none succeeded. Times are since the load began.
type outage struct {
	longest, lastSuccess time.Duration
	// failing lasts from a request that fails, or is late, until the next success. Since is when the first of those was due.
	failing      bool
	since, until time.Duration
}

func (o *outage) reply(succeeded bool, due, at time.Duration) {
	// A success that was due only after the last failure ends no stretch of that: nothing was asked in between.
	if succeeded && due > o.until {
		o.failing = false
	}
	o.lasts(due, at)
	if succeeded {
		o.failing, o.lastSuccess = false, at
	}
}

func (o *outage) lasts(due, now time.Duration) {
	began := max(due, o.lastSuccess)
	if o.failing {
		began = min(began, o.since)
	}
	o.failing, o.since, o.until = true, began, now
	o.longest = max(o.longest, now-began)
}

// Waiting notes the oldest request that is still out, before a Tick or the Finish.
func (r *Recorder) Waiting(due, now time.Duration) { r.outage.lasts(due, now) }
