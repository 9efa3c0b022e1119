package flow

import (
	"math"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
)

// How a message's cost depends on its circumstances. These were fitted together with the default costs.
const (
	// A message that is alone in its process costs lonely more, and half of that with two others: they share the loop's turns.
	lonely = 0.52
	// crowded is what more it costs when the node's other cores are in use, for the caches and threads that they share.
	crowded = 0.18
	// halfCold is the idle time after which a process pays half the cost of waking.
	halfCold = float64(40 * time.Millisecond)
	// ownTimer is the share of that cost which a process pays when it wakes by itself, with nothing to read.
	ownTimer = 0.25
	// jitter is how far one message's cost may lie from the mean, either way.
	jitter = 0.97
	// pauseEvery is the mean CPU time between stalls.
	pauseEvery = float64(750 * time.Millisecond)
)

// costs are in nanoseconds on a node of speed 1.
type costs struct {
	of          [messageKinds]float64
	wake, pause float64
}

// newCosts splits what a proxy and a replica spend on a request among its messages.
func newCosts(c spec.ServeCosts) costs {
	proxy, replica, probe, await := float64(c.Proxy), float64(c.Replica), float64(c.Probe), float64(c.Await)
	return costs{wake: float64(c.Wake), pause: float64(c.Pause), of: [messageKinds]float64{
		httpRequest: 0.345 * proxy, handleCall: 0.345 * proxy, acceptance: 0.47 * proxy, response: 0.185 * proxy, shedding: 0.57 * proxy,
		firstChunk: 0.185 * proxy,
		// A rejection is heard, and then the request is sent again.
		rejection: 0.63 * proxy,
		offer:     0.555 * replica, compute: 0.255 * replica, result: 0.19 * replica, computeAndResult: 0.445 * replica,
		probeQuestion: probe, probeAnswer: probe,
		bodyFetched: await, bodyFetch: 1.67 * await,
	}}
}

// overhead is what Serve itself spends on the message in hand, after the process has been idle for some time.
func (p *process) overhead(k kind, idle time.Duration) time.Duration {
	costs := &p.plane.costs
	work := costs.of[k]
	if idle > 0 {
		waking := costs.wake * float64(idle) / (float64(idle) + halfCold)
		if k == result || k == alarm {
			waking *= ownTimer
		}
		work += waking
	}
	work *= (1 + lonely*3/float64(2+p.backlog())) *
		(1 + crowded*math.Sqrt(p.machine.Crowding())) *
		(1 + jitter*(2*p.stream.Float64()-1))
	p.untilPause -= work
	if p.untilPause < 0 {
		p.untilPause = exponential(&p.stream, pauseEvery)
		work += exponential(&p.stream, costs.pause)
	}
	return time.Duration(work * p.slowness)
}

func exponential(stream *random.Stream, mean float64) float64 {
	return random.Number{Family: random.Exponential, A: mean}.Draw(stream)
}
