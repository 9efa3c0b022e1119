package flow

import (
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
	// samples holds those within the look-back that are not 0, and sum is their sum.
	samples  ring[sample]
	sum      int
	reported float64
}

type sample struct {
	at    time.Duration
	count int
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
	s.reported = 0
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
	if count := s.router.outstanding; count > 0 {
		*s.samples.push() = sample{s.router.now(), count}
		s.sum += count
		s.sample.ResetAt(s.next(s.period))
	}
}

func (s *sampler) report() {
	now, d := s.router.now(), s.router.deployment
	lookBack := max(d.autoscaling.LookBack, s.period)
	for s.samples.len > 0 && s.samples.first().at <= now-lookBack {
		s.sum -= s.samples.first().count
		s.samples.pop()
	}
	taken := max(1, int(min(now-s.since, lookBack)/s.period), s.samples.len)
	if mean := float64(s.sum) / float64(taken); mean != s.reported {
		s.reported = mean
		d.reported()
	}
	if s.sum > 0 || s.sample.IsSet() {
		s.push.NoLaterThan(s.next(s.interval))
	}
}
