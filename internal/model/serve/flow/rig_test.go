package flow

import (
	"testing"
	"time"

	"github.com/raysim/raysim/internal/cpu"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/loadgen"
)

const (
	ms        = time.Millisecond
	unlimited = 1 << 30
)

// rig is one pod with a proxy, and its own front.
type rig struct {
	engine.Engine
	plane  *Plane
	host   Host
	proxy  *Proxy
	routes Routes
	stream random.Stream
	made   int
}

func newRig(costs spec.ServeCosts, cores float64, seed uint64) *rig {
	r := &rig{stream: random.New(seed, "", "")}
	r.plane = New(&r.Engine, costs)
	r.host = Host{CPU: cpu.NewMachine(&r.Engine, cores, 1).NewGroup(cores, 0, costs.Background)}
	r.proxy = r.plane.NewProxy(r.host, &r.routes, 0, r.nextStream())
	return r
}

func (r *rig) nextStream() random.Stream {
	r.made++
	return r.stream.Nth(r.made)
}

func (r *rig) Connect() (*Proxy, view.ReplyStatus) {
	if r.proxy.dead {
		return nil, view.NoConnection
	}
	return r.proxy, 0
}

func (r *rig) PerRequest() bool { return false }

// deploy makes the deployment the ingress.
func (r *rig) deploy(name string, handler spec.Handler, replicas, maxOngoing, maxQueued int) *Deployment {
	d := r.plane.NewDeployment(name, handler, func() {})
	d.Configure(&serveconfig.Deployment{MaxOngoing: maxOngoing, MaxQueued: maxQueued})
	for range replicas {
		d.NewReplica(r.host, r.nextStream())
	}
	r.routes = Routes{{"/", d}}
	return d
}

func users(n float64, duration time.Duration) *spec.Load {
	return &spec.Load{Method: "GET", Users: &spec.Level{Shape: loadgen.Constant(n)}, Duration: duration, Timeout: time.Hour,
		Window: time.Second}
}

func rate(perSecond float64, poisson bool, duration time.Duration) *spec.Load {
	load := users(0, duration)
	load.Users, load.Rate = nil, &spec.Level{Shape: loadgen.Constant(perSecond), Poisson: poisson}
	return load
}

func (r *rig) start(load *spec.Load) *Generator {
	limit := 0.0
	if load.Client.CPULimit != nil {
		limit = load.Client.CPULimit.AsApproximateFloat64()
	}
	return r.plane.NewGenerator(load, Host{CPU: r.host.CPU.Machine.NewGroup(1, limit, 0)}, r, &view.Load{}, func() {}, r.nextStream())
}

func (r *rig) advance(t testing.TB, by time.Duration) {
	t.Helper()
	if err := r.Run(r.Now()+by, func() bool { return false }); err != nil {
		t.Fatal(err)
	}
}

func (r *rig) play(t testing.TB, load *spec.Load) *view.Load {
	t.Helper()
	g := r.start(load)
	r.advance(t, load.Duration)
	g.Stop()
	return g.view
}

func burst(level float64, length time.Duration) loadgen.Shape {
	return loadgen.Through(loadgen.Point{Level: level}, loadgen.Point{At: length, Level: level}, loadgen.Point{At: length})
}
