package flow

import (
	"cmp"
	"net/http"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/cpu"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/internal/vllm"
)

const (
	// keepAlive is how long a proxy keeps an idle connection.
	keepAlive = 90 * time.Second
	// refusalDelay is the round trip of a request that reaches no proxy.
	refusalDelay = time.Millisecond
	// mostCalls bounds a trial's memory.
	mostCalls = 1_000_000
)

// Front is what stands between a client and the proxies.
type Front interface {
	// Connect picks the proxy for a new connection, or else gives the failure.
	Connect() (*Proxy, view.ReplyStatus)
	// PerRequest reports whether it picks anew for each request, as a gateway does. A Service picks for each connection.
	PerRequest() bool
}

// Generator sends one load.
type Generator struct {
	plane *Plane
	load  *spec.Load
	front Front
	view  *view.Load
	// changed is called after each write to view.
	changed        func()
	recorder       *traffic.Recorder
	stream, tokens random.Stream
	began          time.Duration

	host    Host
	core    *cpu.Process
	meter   cpuMeter
	working bool
	// draining means that its time is up, and it only waits for what is still out.
	draining bool
	// calls are unanswered, oldest first; from unsent on, they wait for the generator's CPU.
	calls  list[call]
	unsent *link[call]
	// refused are on their way back from a front that had no proxy for them.
	refused ring[refusal]

	// made counts the requests so far, and sources the users, or the schedule, that may send more.
	made, sources int
	users         []user
	schedule      traffic.Schedule
	// idle holds a rate's open connections, the most recently used last.
	idle []connection
	// reached holds the proxies that got a request since the last tick.
	reached []*Proxy

	arrival, expiry, bounce, tick, end *engine.Timer
}

// call is one request as its client sees it.
type call struct {
	generator *Generator
	user      *user
	due       time.Duration
	// request is nil until a proxy has the call.
	request *request
	proxy   *Proxy
	reused  bool
	// serial tells the uses of a pooled call apart.
	serial uint32
	link   link[call]

	lengths vllm.Lengths
	// generated counts the tokens that an engine has made for it. The first came at firstToken, which is Never until then.
	generated  int
	firstToken time.Duration
	// outside is what the engine's measurements took beyond the engine. It adds to the figures, and holds up nothing.
	outside time.Duration
}

type refusal struct {
	call   *call
	serial uint32
	status view.ReplyStatus
	at     time.Duration
}

type user struct {
	// rank is the number of users from which on this one is among them.
	rank       float64
	connection connection
	timer      *engine.Timer
}

type connection struct {
	proxy *Proxy
	used  time.Duration
}

func (c connection) open(now time.Duration) bool {
	return c.proxy != nil && !c.proxy.dead && now-c.used < keepAlive
}

// NewGenerator starts a load, whose figures it keeps in figures.
func (p *Plane) NewGenerator(load *spec.Load, host Host, front Front, figures *view.Load, changed func(), stream random.Stream) *Generator {
	g := &Generator{
		plane: p, load: load, front: front, view: figures, changed: changed, host: host,
		recorder: traffic.NewRecorder(load.Window), stream: stream, tokens: stream.For("tokens"), began: p.clock.Now(),
	}
	g.core = host.CPU.NewProcess(g.prepared)
	timer := func(fire func()) *engine.Timer { return p.clock.NewTimer("load "+load.Name, fire) }
	g.arrival, g.expiry, g.bounce, g.tick, g.end = timer(g.arrive), timer(g.expire), timer(g.deliverRefusals), timer(g.onTick), timer(g.timeUp)
	g.tick.Reset(time.Second)
	if load.Duration > 0 {
		g.end.Reset(load.Duration)
	}
	if load.Users == nil {
		g.schedule, g.sources = traffic.NewSchedule(load, stream.For("arrivals")), 1
		g.awaitArrival()
		return g
	}
	g.users = make([]user, int(load.Users.Peak()))
	g.sources = len(g.users)
	for i := range g.users {
		u := &g.users[i]
		u.rank, u.timer = float64(i+1), timer(func() { g.resume(u) })
		g.resume(u)
	}
	return g
}

// timeUp waits for the last replies, since a service that hangs near the end would otherwise look well.
func (g *Generator) timeUp() {
	if !g.draining {
		g.stopSending()
		g.recorder.StopSending()
		g.draining = true
	}
	if g.calls.len == 0 {
		g.Stop()
	}
}

// endIfSpent ends a load of so many requests with its last answer.
func (g *Generator) endIfSpent() {
	if most := g.load.MostRequests(); most > 0 && g.calls.len == 0 && (g.made == most || g.sources == 0) {
		g.end.NoLaterThan(max(g.now(), g.began+1))
	}
}

func (g *Generator) stopSending() {
	if g.tick.IsSet() && g.tick.At() == g.now() {
		g.onTick()
	}
	g.arrival.Stop()
	g.tick.Stop()
	for i := range g.users {
		g.users[i].timer.Stop()
	}
}

// Stop ends the load. Requests that are still out are cancelled, and not counted.
func (g *Generator) Stop() {
	if g.view.Done {
		return
	}
	g.stopSending()
	g.recorder.Finish(g.view, min(g.now()-g.began, cmp.Or(g.load.Duration, view.Never)))
	for _, timer := range []*engine.Timer{g.expiry, g.bounce, g.end} {
		timer.Stop()
	}
	for g.calls.len > 0 {
		g.retire(g.calls.first())
	}
	g.core.Stop()
	g.forgetReached()
	g.changed()
}

func (g *Generator) now() time.Duration { return g.plane.clock.Now() }

func (g *Generator) onTick() {
	g.tick.Reset(time.Second)
	if oldest := g.calls.first(); oldest != nil {
		g.recorder.Waiting(oldest.due-g.began, g.now()-g.began)
	}
	g.recorder.Tick(g.view)
	g.noteBottleneck()
	g.forgetReached()
	g.changed()
}

func (g *Generator) forgetReached() {
	for _, proxy := range g.reached {
		proxy.reachedBy = slices.DeleteFunc(proxy.reachedBy, func(other *Generator) bool { return other == g })
	}
	g.reached = slices.Delete(g.reached, 0, len(g.reached))
}

func (g *Generator) awaitArrival() {
	if due, ever := g.schedule.Next(); ever {
		g.arrival.ResetAt(g.began + due)
		return
	}
	g.sources--
	g.endIfSpent()
}

func (g *Generator) arrive() {
	g.begin(nil)
	g.awaitArrival()
}

// resume lets a user send, now or when the shape next has room for them.
func (g *Generator) resume(u *user) {
	elapsed := g.now() - g.began
	switch at, ever := g.load.Users.Reaches(u.rank, elapsed); {
	case !ever || g.load.Count > 0 && g.made == g.load.Count:
		g.sources--
		g.endIfSpent()
	case at > elapsed:
		u.timer.ResetAt(g.began + at)
	default:
		g.begin(u)
	}
}

func (g *Generator) begin(u *user) {
	c := g.plane.calls.take()
	if c == nil {
		c = &call{}
		c.link.owner = c
	}
	c.generator, c.user, c.due, c.proxy = g, u, g.now(), nil
	c.lengths, c.generated, c.firstToken, c.outside = traffic.Lengths(g.load, g.made, g.tokens), 0, view.Never, 0
	g.made++
	g.calls.append(&c.link)
	if g.calls.len > mostCalls {
		g.plane.clock.Abort(input.Errorf("load %s is past the limit of 1 million unanswered requests", g.load.Name).
			WithMend("lower its rate or its timeout"))
	}
	if !g.expiry.IsSet() {
		g.expiry.Reset(g.load.Timeout)
	}
	if g.unsent == nil {
		g.unsent = &c.link
	}
	if !g.working {
		g.meter.wake(g.now())
		g.prepare()
	}
}

func (g *Generator) prepare() {
	work := time.Duration(float64(g.load.Client.CPU) / g.host.CPU.Machine.Speed)
	g.working = true
	g.meter.book(httpRequest, work)
	g.core.Start(work)
}

func (g *Generator) prepared() {
	if g.unsent != nil {
		c := g.unsent.owner
		g.unsent = g.unsent.next
		g.send(c, g.reuse(c))
	}
	if g.unsent != nil {
		g.prepare()
		return
	}
	g.working = false
	g.meter.rest(g.now())
}

// reuse finds the proxy to which a call has an open connection, or nil.
func (g *Generator) reuse(c *call) *Proxy {
	if u := c.user; u != nil && u.connection.open(g.now()) {
		return u.connection.proxy
	}
	for len(g.idle) > 0 {
		last := g.idle[len(g.idle)-1]
		g.idle = g.idle[:len(g.idle)-1]
		if last.open(g.now()) {
			return last.proxy
		}
	}
	return nil
}

func (g *Generator) send(c *call, proxy *Proxy) {
	c.reused = proxy != nil
	if !c.reused {
		var failure view.ReplyStatus
		proxy, failure = g.front.Connect()
		if proxy == nil {
			*g.refused.push() = refusal{c, c.serial, failure, g.now() + refusalDelay}
			g.bounce.NoLaterThan(g.now() + refusalDelay)
			c.proxy = nil
			return
		}
	}
	if !slices.Contains(proxy.reachedBy, g) {
		g.reached, proxy.reachedBy = append(g.reached, proxy), append(proxy.reachedBy, g)
	}
	c.proxy = proxy
	proxy.accept(c)
}

func (g *Generator) deliverRefusals() {
	for g.refused.len > 0 {
		next := *g.refused.first()
		if next.at > g.now() {
			g.bounce.ResetAt(next.at)
			return
		}
		g.refused.pop()
		if next.call.serial == next.serial {
			g.conclude(next.call, next.status)
		}
	}
}

func (g *Generator) expire() {
	for g.calls.len > 0 {
		oldest := g.calls.first()
		if due := oldest.due + g.load.Timeout; due > g.now() {
			g.expiry.ResetAt(due)
			return
		}
		g.conclude(oldest, view.TimedOut)
	}
}

func (g *Generator) conclude(c *call, status view.ReplyStatus) {
	// Like Go's and many other clients, it repeats a safe request when a kept-alive connection turns out to be closed.
	if method := g.load.Method; status == view.NoConnection && c.reused && (method == http.MethodGet || method == http.MethodHead) {
		c.firstToken = view.Never
		g.send(c, nil)
		return
	}
	now, u := g.now(), c.user
	due, last := c.due-g.began, now+c.outside-g.began
	g.recorder.Record(status, due, last)
	if status.Succeeded() && c.generated > 0 && g.load.HasTokens() {
		g.recorder.RecordTokens(due, min(c.firstToken, now)+c.outside-g.began, last, c.generated)
	}
	var kept connection
	if status > 0 && !g.load.Client.NewConnections && !g.front.PerRequest() {
		kept = connection{c.proxy, now}
	}
	g.retire(c)
	if g.draining {
		g.end.NoLaterThan(now)
		return
	}
	g.endIfSpent()
	if u == nil {
		if kept.proxy != nil {
			g.idle = append(g.idle, kept)
		}
		return
	}
	u.connection = kept
	if g.load.Think.IsZero() {
		g.resume(u)
	} else {
		u.timer.Reset(g.load.Think.Draw(&g.stream))
	}
}

func (g *Generator) retire(c *call) {
	if c.request != nil {
		g.plane.abandon(c.request)
	}
	if g.unsent == &c.link {
		g.unsent = c.link.next
	}
	g.calls.remove(&c.link)
	c.serial++
	g.plane.calls.put(c)
}
