package gitops

import (
	"time"

	"github.com/raysim/raysim/internal/random"
)

// Argo CD's --self-heal-backoff flags, and Flux's --interval-jitter-percentage.
const (
	firstBackoff, longestBackoff = 2 * time.Second, 5 * time.Minute
	backoffFactor                = 3
	jitter                       = 0.05
)

// outcome is what a sync came to.
type outcome uint8

const (
	inSync outcome = iota
	healed
	// neverInSync means that a difference stays, so that Argo CD tries again whenever its back-off allows.
	neverInSync
)

// pace is when a controller may sync next.
type pace struct {
	due time.Duration
	// backoff grows with each self-heal, and only a commit ends it.
	backoff time.Duration
	last    outcome
	stream  random.Stream
}

func (p *pace) restart(now time.Duration) { p.due, p.backoff, p.last = now, 0, inSync }

// synced is selfHealRemainingBackoff.
func (p *pace) synced(now time.Duration, last outcome) {
	p.last = last
	if last != inSync {
		p.backoff = min(max(backoffFactor*p.backoff, firstBackoff), longestBackoff)
		p.due = now + p.backoff
	}
}

// catchUp passes the syncs that changed nothing. They are not played, so that a trial can come to rest.
func (p *pace) catchUp(now, interval time.Duration) {
	for p.last == neverInSync && p.due < now {
		p.synced(p.due, p.last)
	}
	for interval > 0 && p.due <= now {
		p.due += time.Duration(float64(interval) * (1 + jitter*(2*p.stream.Float64()-1)))
	}
}
