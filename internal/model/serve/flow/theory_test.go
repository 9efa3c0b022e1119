package flow

import (
	"math"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
)

func exponentialDelay(mean time.Duration) random.Delay {
	return random.Delay{Family: random.Exponential, A: mean}
}

// With Serve's own costs at zero and no limit that makes the router back off, the textbook applies.
func TestQueueingTheory(t *testing.T) {
	const long = 1500 * time.Second
	thinking := users(10, long)
	thinking.Think = exponentialDelay(100 * ms)
	for name, c := range map[string]struct {
		handler spec.Handler
		cores   float64
		load    *spec.Load
		// Latencies are in milliseconds. A figure of 0 is not checked.
		rps, p50, p99 float64
	}{
		// The time in the system is exponential, at a rate of μ - λ.
		"M/M/1, waiting": {
			handler: spec.Handler{Mode: spec.SyncHandler, Wait: exponentialDelay(10 * ms)}, load: rate(60, true, long),
			rps: 60, p50: 25 * math.Ln2, p99: 25 * math.Log(100),
		},
		"M/M/1, computing on half a core": {
			handler: spec.Handler{Mode: spec.SyncHandler, CPU: exponentialDelay(5 * ms)}, cores: 0.5, load: rate(60, true, long),
			rps: 60, p50: 25 * math.Ln2, p99: 25 * math.Log(100),
		},
		// Erlang's formula for waits shorter than one service: P(W ≤ t) = (1 - ρ) exp(λt).
		"M/D/1": {
			handler: spec.Handler{Mode: spec.SyncHandler, Wait: random.Fixed(10 * ms)}, load: rate(70, true, long),
			rps: 70, p50: 10 + 1000*math.Log(0.5/0.3)/70,
		},
		"M/M/∞": {
			handler: spec.Handler{Wait: exponentialDelay(time.Second)}, load: rate(60, true, long),
			rps: 60, p50: 1000 * math.Ln2, p99: 1000 * math.Log(100),
		},
		"D/D/1": {
			handler: spec.Handler{CPU: random.Fixed(9 * ms)}, load: rate(100, false, 100*time.Second),
			rps: 100, p50: 9, p99: 9,
		},
		// The server is idle for the share that Erlang's B formula gives: B(10, 10) = 0.21458.
		"M/M/1 with 10 users who think": {
			handler: spec.Handler{Mode: spec.SyncHandler, Wait: exponentialDelay(10 * ms)}, load: thinking,
			rps: 100 * (1 - 0.21458),
		},
		"Little's law at a full server": {
			handler: spec.Handler{Mode: spec.SyncHandler, Wait: random.Fixed(20 * ms)}, load: users(10, 100*time.Second),
			rps: 50, p50: 200, p99: 200,
		},
		"full batches": {
			handler: spec.Handler{Wait: random.Fixed(50 * ms), Batch: &spec.Batch{Size: 4, Timeout: 10 * ms}}, load: users(8, 100*time.Second),
			rps: 80, p50: 100,
		},
		"a batch that waits in vain": {
			handler: spec.Handler{Wait: random.Fixed(50 * ms), Batch: &spec.Batch{Size: 4, Timeout: 10 * ms}}, load: users(3, 100*time.Second),
			rps: 50, p50: 60,
		},
	} {
		if c.cores == 0 {
			c.cores = 8
		}
		r := newRig(spec.ServeCosts{}, c.cores, 1)
		r.deploy("D", c.handler, 1, unlimited, -1)
		got := r.play(t, c.load).Total
		for _, figure := range []struct {
			name                 string
			got, want, tolerance float64
		}{{"rps", got.RPS, c.rps, 0.015}, {"p50", got.P50.Seconds() * 1000, c.p50, 0.03}, {"p99", got.P99.Seconds() * 1000, c.p99, 0.05}} {
			if figure.want != 0 && math.Abs(figure.got/figure.want-1) > figure.tolerance {
				t.Errorf("%s: %s is %.2f, want %.2f", name, figure.name, figure.got, figure.want)
			}
		}
	}
}
