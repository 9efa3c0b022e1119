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
	samples  ring[sample]
	sums     []*share
	reported []share
	// bySlot has the share of each replica that was ever sampled, and queued is that of the router's queue.
	bySlot []*share
	queued share
}

// sample is a count of the requests that were sent to a replica, or queued.
type sample struct {
	at    time.Duration
	of    *share
	count int
}

// share is the requests at one replica or, where that is nil, in the queue.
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
		if count > 0 && r.deployment.slots[slot] != nil {
			s.note(s.shareOf(r.deployment.slots[slot]), count)
		}
		queued -= count
	}
	if queued > 0 {
		s.note(&s.queued, queued)
	}
	s.sample.ResetAt(s.next(s.period))
}

func (s *sampler) note(of *share, count int) {
	*s.samples.push() = sample{s.router.now(), of, count}
	if of.sum == 0 {
		s.sums = append(s.sums, of)
	}
	of.sum += count
}

func (s *sampler) shareOf(replica *Replica) *share {
	s.bySlot = append(s.bySlot, make([]*share, len(s.router.sent)-len(s.bySlot))...)
	if known := s.bySlot[replica.slot]; known == nil || known.replica != replica {
		s.bySlot[replica.slot] = &share{replica: replica}
	}
	return s.bySlot[replica.slot]
}

func (s *sampler) report() {
	now, d := s.router.now(), s.router.deployment
	if s.sample.IsSet() && s.sample.At() == now {
		s.take()
	}
	lookBack := max(d.autoscaling.LookBack, s.period)
	for ; s.samples.len > 0 && s.samples.first().at <= now-lookBack; s.samples.pop() {
		old := s.samples.first()
		old.of.sum -= old.count
	}
	s.sums = slices.DeleteFunc(s.sums, func(of *share) bool { return of.sum == 0 })
	// Every tick within the look-back is a point, those that found nothing too.
	points := max(1, (now-s.since)/s.period-max(0, now-lookBack-s.since)/s.period)
	for _, of := range s.sums {
		of.mean = float64(of.sum) / float64(points)
	}
	if !slices.EqualFunc(s.sums, s.reported, func(now *share, last share) bool { return *now == last }) {
		s.reported = s.reported[:0]
		for _, of := range s.sums {
			s.reported = append(s.reported, *of)
		}
		d.reported()
	}
	if len(s.sums) > 0 || s.sample.IsSet() {
		s.push.NoLaterThan(s.next(s.interval))
	}
}
