package flow

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
)

const (
	samplePeriod = 500 * time.Millisecond
	// leastInterval keeps a tiny metrics_interval_s from flooding the trial. The controller looks no more often.
	leastInterval = 100 * time.Millisecond
)

// sampler reports a router's mean count of outstanding requests to the autoscaler. While that is 0, it sleeps.
type sampler struct {
	router *router
	// sample and push are nil for a deployment that does not autoscale.
	sample, push            *engine.Timer
	since, period, interval time.Duration
	// samples holds those within the look-back that are not 0, and sums adds them up.
	samples        ring[sample]
	sums, reported []share
}

// sample is a count of the requests that were sent to a replica or, where that is nil, queued.
type sample struct {
	at      time.Duration
	replica *Replica
	count   int
}

type share struct {
	replica *Replica
	sum     int
	mean    float64
}

func (s *sampler) start(r *router) {
	*s = sampler{router: r}
	d := r.deployment
	if d.autoscaling == nil {
		return
	}
	s.since = max(r.caller.born, d.born)
	s.interval = max(d.autoscaling.Interval, leastInterval)
	s.period = min(samplePeriod, s.interval)
	s.sample, s.push = d.plane.clock.NewTimer(owner, s.take), d.plane.clock.NewTimer(owner, s.report)
}

func (s *sampler) stop() {
	if s.sample == nil {
		return
	}
	s.sample.Stop()
	s.push.Stop()
	s.reported = nil
	s.router.deployment.reported()
}

// notice is called when a request comes.
func (s *sampler) notice() {
	if s.sample == nil {
		return
	}
	if !s.sample.IsSet() {
		s.sample.ResetAt(s.next(s.period))
		s.push.NoLaterThan(s.next(s.interval))
	}
	// With no replica a router reports at once, but still only what it has sampled.
	if len(s.router.deployment.listed) == 0 {
		s.report()
	}
}

func (s *sampler) next(period time.Duration) time.Duration {
	return engine.NextTick(s.router.now(), s.since, period)
}

func (s *sampler) take() {
	r := s.router
	if r.outstanding == 0 {
		return
	}
	queued := r.outstanding
	for slot, count := range r.sent {
		if replica := r.deployment.slots[slot]; count > 0 && replica != nil {
			s.note(replica, count, slot)
		}
		queued -= count
	}
	if queued > 0 {
		s.note(nil, queued, 0)
	}
	s.sample.ResetAt(s.next(s.period))
}

func (s *sampler) note(replica *Replica, count, guess int) {
	*s.samples.push() = sample{s.router.now(), replica, count}
	s.shareOf(replica, guess).sum += count
}

// shareOf looks first where a replica's share is likely to be, as they come in the order of their slots.
func (s *sampler) shareOf(replica *Replica, guess int) *share {
	for i := range s.sums {
		if found := &s.sums[(guess+i)%len(s.sums)]; found.replica == replica {
			return found
		}
	}
	s.sums = append(s.sums, share{replica: replica})
	return &s.sums[len(s.sums)-1]
}

func (s *sampler) report() {
	now, d := s.router.now(), s.router.deployment
	if s.sample.IsSet() && s.sample.At() == now {
		s.take()
	}
	lookBack := max(d.autoscaling.LookBack, s.period)
	for s.samples.len > 0 && s.samples.first().at <= now-lookBack {
		old, guess := s.samples.first(), 0
		if old.replica != nil {
			guess = old.replica.slot
		}
		s.shareOf(old.replica, guess).sum -= old.count
		s.samples.pop()
	}
	s.sums = slices.DeleteFunc(s.sums, func(of share) bool { return of.sum == 0 })
	// Every tick within the look-back is a point, those that found nothing too.
	points := max(1, (now-s.since)/s.period-max(0, now-lookBack-s.since)/s.period)
	for i := range s.sums {
		s.sums[i].mean = float64(s.sums[i].sum) / float64(points)
	}
	if !slices.Equal(s.sums, s.reported) {
		s.reported = append(s.reported[:0], s.sums...)
		d.reported()
	}
	if len(s.sums) > 0 || s.sample.IsSet() {
		s.push.NoLaterThan(s.next(s.interval))
	}
}
