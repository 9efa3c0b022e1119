package flow

import (
	"cmp"
	"math"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/internal/vllm"
)

func waits(d time.Duration) spec.Handler { return spec.Handler{Wait: random.Fixed(d)} }

func TestEveryRequestIsAccountedFor(t *testing.T) {
	seeded.Check(t, func(check *rapid.T) {
		r := newRig(spec.DefaultServeCosts(), 2, rapid.Uint64().Draw(check, "seed"))
		r.proxy.timeout = rapid.SampledFrom([]time.Duration{0, 150 * ms}).Draw(check, "request_timeout_s")
		draw := rapid.SampledFrom([]func(*rapid.T, *rig) *Deployment{drawDeployment, drawModel}).Draw(check, "kind")
		back, front := draw(check, r), drawDeployment(check, r)
		front.Calls = slices.Repeat([]*Deployment{back}, rapid.IntRange(0, 2).Draw(check, "calls"))
		front.Dispatches = back.Engine != nil && len(front.Calls) == 1 && rapid.Bool().Draw(check, "dispatches")
		const sent = 200
		load := rate(sent/2, false, time.Hour)
		load.Rate.Shape = burst(sent/2, 2*time.Second)
		load.Tokens = &spec.Tokens{Input: random.Between(1.0, 300), Output: random.Between(1.0, 30)}
		load.Timeout = rapid.SampledFrom([]time.Duration{40 * ms, 400 * ms, 30 * time.Second}).Draw(check, "timeout")
		g := r.start(load)
		for range rapid.IntRange(0, 4).Draw(check, "faults") {
			r.advance(t, time.Duration(rapid.IntRange(0, 700).Draw(check, "after"))*ms)
			d := rapid.SampledFrom([]*Deployment{front, back}).Draw(check, "in")
			switch fault := rapid.IntRange(0, 3).Draw(check, "fault"); {
			case fault == 0:
				r.proxy.Kill()
				r.proxy = r.plane.NewProxy(r.host, &r.routes, r.proxy.timeout, r.nextStream())
			case fault == 1 || len(d.listed) == 0:
				d.NewReplica(r.host, r.nextStream())
			case fault == 2:
				d.listed[0].Kill()
			default:
				d.listed[0].Withdraw()
			}
		}
		// A handler that blocks can go on calling for a client that has left.
		back.NewReplica(r.host, r.nextStream())
		r.advance(t, 100*time.Second-r.Now())
		if replies := int64(math.Round(g.view.Total.RPS*100)) + g.view.Total.Errors; replies != sent {
			check.Fatalf("%d of %d requests were answered", replies, sent)
		}
		g.Stop()
		if r.plane.live != 0 || front.queued.count != 0 || back.queued.count != 0 || !r.Idle() {
			check.Fatalf("%d requests are left, %d and %d of them queued; idle: %t", r.plane.live, front.queued.count, back.queued.count, r.Idle())
		}
		for _, replica := range slices.Concat(front.slots, back.slots) {
			if replica != nil && replica.Ongoing() != 0 {
				check.Fatalf("a replica has %d ongoing requests", replica.Ongoing())
			}
		}
	})
}

// drawModel has a cache that fills, and that some requests could never fit.
func drawModel(t *rapid.T, r *rig) *Deployment {
	d := r.deploy("M", spec.Handler{LLM: &spec.LLM{}}, 0, rapid.SampledFrom([]int{3, unlimited}).Draw(t, "max_ongoing_requests"), -1)
	d.Engine = &Engine{
		Limits: vllm.Limits{MaxSeqs: 4, MaxBatchedTokens: 128, KVCacheTokens: 300}, Pace: vllm.Pace{float64(2 * ms)},
		StreamBatching: rapid.SampledFrom([]time.Duration{0, 50 * ms}).Draw(t, "batching"), Served: func(*view.Load, vllm.Extent) {},
	}
	for range rapid.IntRange(0, 2).Draw(t, "replicas") {
		d.NewReplica(r.host, r.nextStream())
	}
	return d
}

func TestALoadOfSoManyRequestsEndsWithItsLastAnswer(t *testing.T) {
	counted := func(load *spec.Load, count int) *spec.Load {
		load.Count = count
		return load
	}
	brief, logged := rate(0, false, 0), rate(0, false, 0)
	brief.Rate.Shape = burst(2, 1900*ms)
	logged.Rate, logged.Requests = nil, &spec.Requests{Rows: []spec.Request{{At: 0}, {At: 0}, {At: 2500 * ms}}}
	gone := users(0, 0)
	gone.Users.Shape = burst(1, 250*ms)
	for name, test := range map[string]struct {
		load     *spec.Load
		requests float64
		lasts    time.Duration
	}{
		"users":                   {counted(users(4, 0), 10), 10, 300 * ms},
		"more users than that":    {counted(users(40, 0), 10), 10, 100 * ms},
		"users who leave early":   {counted(gone, 10), 3, 300 * ms},
		"a rate":                  {counted(rate(2, false, 0), 5), 5, 2100 * ms},
		"a rate that ends sooner": {counted(brief, 50), 4, 1600 * ms},
		"a log":                   {logged, 3, 2600 * ms},
	} {
		r := newRig(spec.ServeCosts{}, 2, 1)
		r.deploy("D", waits(100*ms), 1, unlimited, -1)
		g := r.start(test.load)
		r.advance(t, time.Minute)
		if want := test.requests / test.lasts.Seconds(); !g.view.Done || math.Abs(g.view.Total.RPS-want) > 1e-6 {
			t.Errorf("%s: done is %t at %g requests a second, want %g", name, g.view.Done, g.view.Total.RPS, want)
		}
	}
}

func drawDeployment(t *rapid.T, r *rig) *Deployment {
	delay := rapid.SampledFrom([]random.Delay{{}, random.Fixed(8 * ms), exponentialDelay(30 * ms)})
	return r.deploy("D", spec.Handler{
		Mode: rapid.SampledFrom([]spec.HandlerMode{"async", spec.SyncHandler}).Draw(t, "mode"), CPU: delay.Draw(t, "cpu"),
		Wait:  delay.Draw(t, "wait"),
		Batch: rapid.SampledFrom([]*spec.Batch{nil, nil, {Size: 3, Timeout: 10 * ms}}).Draw(t, "batch"),
	}, rapid.IntRange(0, 3).Draw(t, "replicas"), rapid.IntRange(1, 6).Draw(t, "max_ongoing_requests"),
		rapid.SampledFrom([]int{-1, 2}).Draw(t, "max_queued_requests"))
}

func TestFailures(t *testing.T) {
	for name, c := range map[string]struct {
		// arrange is called before the 10 users start, and disrupt 1 s later.
		arrange func(*rig, *spec.Load)
		disrupt func(*rig, *Deployment)
		want    []view.Failures
	}{
		"none": {},
		"the client gives up": {arrange: func(_ *rig, l *spec.Load) { l.Timeout = 1500 * ms },
			want: []view.Failures{{Status: view.TimedOut, Count: 20}}},
		"the proxy gives up": {arrange: func(r *rig, _ *spec.Load) { r.proxy.timeout = 1500 * ms },
			want: []view.Failures{{Status: 408, Count: 20}}},
		"a replica drains":       {disrupt: func(_ *rig, d *Deployment) { d.listed[0].Withdraw() }},
		"only accepted ones die": {disrupt: func(_ *rig, d *Deployment) { d.listed[0].Kill() }, want: []view.Failures{{Status: 500, Count: 4}}},
		"the proxy dies": {want: []view.Failures{{Status: view.NoConnection, Count: 10}}, disrupt: func(r *rig, _ *Deployment) {
			r.proxy.Kill()
			r.proxy = r.plane.NewProxy(r.host, &r.routes, 0, r.nextStream())
		}},
	} {
		r, load := newRig(spec.ServeCosts{}, 8, 1), users(10, 2500*ms)
		d := r.deploy("D", waits(2*time.Second), 1, 4, -1)
		if c.arrange != nil {
			c.arrange(r, load)
		}
		g := r.start(load)
		r.advance(t, time.Second)
		if c.disrupt != nil {
			c.disrupt(r, d)
		}
		r.advance(t, time.Minute)
		if !slices.Equal(g.view.Failures, c.want) {
			t.Errorf("%s: got %v, want %v", name, g.view.Failures, c.want)
		}
	}
}

func TestAFullQueueSheds(t *testing.T) {
	r := newRig(spec.ServeCosts{}, 8, 1)
	r.deploy("D", waits(time.Minute), 1, 4, 3)
	if got, want := r.play(t, rate(10, false, 1950*ms)).Failures, []view.Failures{{Status: 503, Count: 20 - 4 - 3}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAFinishingRequestWakesNobody(t *testing.T) {
	r := newRig(spec.ServeCosts{}, 8, 1)
	r.deploy("D", waits(200*ms), 1, 1, -1)
	load := rate(1000, false, time.Second)
	load.Rate.Shape = burst(1000, 2*ms)
	// The second is sent at 1 ms, sleeps 25, 50, 100 and 200 ms, and only then finds the slot that was free at 200 ms.
	if got := r.play(t, load).Total.P99; (got - 575*ms).Abs() > 5*ms {
		t.Errorf("got %v, want 575ms", got)
	}
}

func TestAProxyFillsItsOwnPodFirst(t *testing.T) {
	r := newRig(spec.ServeCosts{}, 8, 1)
	d := r.deploy("D", waits(time.Minute), 1, 5, -1)
	remote := d.NewReplica(Host{CPU: r.host.CPU.Machine.NewGroup(1, 0, 0)}, r.nextStream())
	r.start(users(7, time.Minute))
	r.advance(t, time.Second)
	if d.listed[0].Ongoing() != 5 || remote.Ongoing() != 2 {
		t.Errorf("got %d local and %d remote requests, want 5 and 2", d.listed[0].Ongoing(), remote.Ongoing())
	}
}

func TestAnIngressCapsItsGraph(t *testing.T) {
	r := newRig(spec.ServeCosts{}, 8, 1)
	model := r.deploy("Model", waits(time.Minute), 1, 100, -1)
	r.deploy("Ingress", spec.Handler{}, 2, 5, -1).Calls = []*Deployment{model}
	r.start(users(50, time.Minute))
	r.advance(t, time.Second)
	if model.listed[0].Ongoing() != 10 {
		t.Errorf("got %d requests in the model, want 10", model.listed[0].Ongoing())
	}
}

func TestRoutesMatchWholeSegments(t *testing.T) {
	root, api := &Deployment{Name: "root"}, &Deployment{Name: "api"}
	for path, want := range map[string]*Deployment{"/": root, "/api": api, "/api/v1": api, "/apiary": root} {
		if got := (Routes{{"/", root}, {"/api", api}}).Match(path); got != want {
			t.Errorf("%s: got %s, want %s", path, got.Name, want.Name)
		}
	}
	if got := (Routes{{"/api", api}}).Match("/"); got != nil {
		t.Errorf("/: got %s, want no route", got.Name)
	}
}

func TestBottlenecks(t *testing.T) {
	limited := users(10, 10*time.Second)
	limited.Client = spec.Client{CPU: 5 * ms, CPULimit: resource.NewMilliQuantity(500, resource.DecimalSI)}
	for name, c := range map[string]struct {
		handler            spec.Handler
		replicas, unplaced int
		limit              int
		load               *spec.Load
		want               view.BottleneckKind
	}{
		"a light load":          {replicas: 1, limit: 5, load: rate(20, false, 10*time.Second)},
		"a throttled generator": {replicas: 1, limit: 5, load: limited, want: view.GeneratorCPU},
		"a trivial handler":     {replicas: 1, limit: 20, want: view.ProxyCPU},
		"a heavy handler":       {handler: spec.Handler{CPU: random.Fixed(30 * ms)}, replicas: 1, limit: 5, want: view.ReplicaCPU},
		"a blocking handler": {handler: spec.Handler{Mode: spec.SyncHandler, Wait: random.Fixed(50 * ms)}, replicas: 1, limit: 5,
			want: view.BlockingHandler},
		"a low limit": {handler: waits(100 * ms), replicas: 1, limit: 2, want: view.ConcurrencyLimit},
		"no pod":      {unplaced: 1, limit: 5, want: view.ReplicaUnplaced},
	} {
		r := newRig(spec.DefaultServeCosts(), 8, 1)
		r.deploy("D", c.handler, c.replicas, c.limit, -1).Unplaced = c.unplaced
		var got view.Bottleneck
		for _, b := range r.play(t, cmp.Or(c.load, users(10, 10*time.Second))).Bottlenecks {
			if b.Seconds > got.Seconds {
				got = b
			}
		}
		if got.Kind != c.want || got.Throttled != (c.load == limited) {
			t.Errorf("%s: got %+v, want kind %d", name, got, c.want)
		}
	}
}

func TestMemoryIsFlatUnderOverload(t *testing.T) {
	r, load := newRig(spec.DefaultServeCosts(), 8, 1), rate(400, true, time.Hour)
	load.Timeout = 2 * time.Second
	r.deploy("D", waits(10*ms), 2, 20, 20)
	g := r.start(load)
	r.advance(t, time.Minute)
	if n := testing.AllocsPerRun(20, func() { r.advance(t, 5*time.Second) }); n >= 1 {
		t.Errorf("got %v allocations for 2,000 requests", n)
	}
	if made := r.plane.live + len(r.plane.requests); made > 2000 || g.view.Total.Errors < 20_000 {
		t.Errorf("got %d requests in memory, after %d failures", made, g.view.Total.Errors)
	}
}

func BenchmarkRequest(b *testing.B) {
	for _, c := range []struct {
		name            string
		handler         spec.Handler
		replicas, limit int
		load            *spec.Load
	}{
		{"trivial", spec.Handler{}, 1, 20, users(10, 0)},
		{"awaiting", waits(100 * ms), 4, 20, rate(100, true, 0)},
		{"atTheLimit", waits(20 * ms), 2, 2, users(10, 0)},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := newRig(spec.DefaultServeCosts(), 8, 1)
			r.deploy("D", c.handler, c.replicas, c.limit, -1)
			c.load.Client.CPU = 200 * time.Microsecond
			g := r.start(c.load)
			b.ReportAllocs()
			b.ResetTimer()
			for g.view.Total.RPS*r.Now().Seconds() < float64(b.N) {
				r.advance(b, time.Second)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "requests/s")
		})
	}
}
