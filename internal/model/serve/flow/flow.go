// Package flow is the path of a request through Ray Serve: from a load generator through a proxy and its router to a
// replica, on to the deployments that it calls, and back. It knows nothing of Kubernetes, nor of what starts replicas.
//
// It follows Ray 2.52.1 and 2.54.0. Each proxy and replica is a Python process that handles one message at a time, at a
// cost in CPU; throughput and latency emerge from that and from the router's probes and back-off. It leaves out the
// network's delay, the size of bodies, the chunks of a stream after its first, gRPC and multiplexed models.
// Once warm, it allocates nothing but in an engine's queue.
package flow

import (
	"time"

	"github.com/raysim/raysim/internal/cpu"
	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/internal/vllm"
)

// owner names this model in the report of an endless loop.
const owner = "Serve's request path"

// Plane carries every request of one trial.
type Plane struct {
	clock *engine.Engine
	costs costs

	requests pool[request]
	calls    pool[call]
	tasks    pool[task]
	// live counts the requests that are not in their pool.
	live int
}

// New returns a plane with nothing on it.
func New(clock *engine.Engine, costs spec.ServeCosts) *Plane {
	return &Plane{clock: clock, costs: newCosts(costs)}
}

// Host is the pod in which a process runs.
type Host struct {
	Pod *view.Pod
	CPU *cpu.Group
}

// request is one trip from a caller, which is a proxy or a replica, to a deployment and back. At any moment it is in
// exactly one place: in a message, in its router's queue, or with its replica's handler. Whoever holds it there releases it.
type request struct {
	// Exactly one of call and parent waits for the answer, unless the request is abandoned.
	call   *call
	parent *request
	child  *request

	proxy   *Proxy
	router  *router
	replica *Replica
	stage   stage
	// sent means that its router counts it as running on the replica in slot. Accepted means that the replica does.
	sent, accepted bool
	slot           int
	// batch numbers the one that it is in, and is 0 while that is open.
	batch uint64
	// awaited means that the handler has yielded.
	awaited bool
	// callees are the deployments that the handler calls, and called counts those that it has.
	callees []*Deployment
	called  int
	// sequence is set while it is in an engine.
	sequence *vllm.Sequence[*request]
	// serial tells the uses of a pooled request apart.
	serial uint32
	status view.ReplyStatus
	// arrived is when its caller got it, and since when it joined a handler's line or an engine.
	since, arrived time.Duration

	// inProxy is on its proxy's list; held on its router's queue or its replica's list; inLine on a handler's line.
	inProxy, held, inLine link[request]
	timer                 *engine.Timer
}

type stage uint8

const (
	inMessage stage = iota
	queued
	// lined waits for a handler that takes one request or batch at a time.
	lined
	// sleeping, calling and generating are the ways in which an async handler awaits.
	sleeping
	calling
	generating
	// blocking is with a handler that cannot be interrupted.
	blocking
)

func (r *request) abandoned() bool { return r.call == nil && r.parent == nil }

// root is the request that came from the client, whose call is nil if that no longer waits.
func (r *request) root() *request {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

// noteShed tells the load behind a request that a full queue has refused it.
func (r *request) noteShed() {
	if c := r.root().call; c != nil {
		c.generator.view.Shed = true
	}
}

func (p *Plane) newRequest() *request {
	r := p.requests.take()
	if r == nil {
		r = &request{}
		r.inProxy.owner, r.held.owner, r.inLine.owner = r, r, r
		r.timer = p.clock.NewTimer(owner, func() { r.replica.timeUp(r) })
	}
	r.stage, r.awaited, r.called, r.status, r.batch = inMessage, false, 0, statusOK, 0
	r.arrived = p.clock.Now()
	p.live++
	return r
}

// answer ends a request, and tells whoever waits for it.
func (p *Plane) answer(r *request, status view.ReplyStatus) {
	call, parent := r.call, r.parent
	r.detach()
	r.leaveRouter()
	r.replica = nil
	r.serial++
	p.requests.put(r)
	p.live--
	switch {
	case call != nil:
		call.generator.conclude(call, status)
	case parent != nil:
		parent.replica.resume(parent, status)
	}
}

func (r *request) leaveRouter() {
	if r.router != nil {
		r.router.unsend(r)
		r.router.outstanding--
	}
	r.router = nil
}

// discard ends a request for which nobody waits.
func (p *Plane) discard(r *request) { p.answer(r, view.NoConnection) }

func (r *request) detach() {
	if r.proxy != nil {
		r.proxy.open.remove(&r.inProxy)
	}
	if r.call != nil {
		r.call.request = nil
	}
	if r.parent != nil {
		r.parent.child = nil
	}
	r.proxy, r.call, r.parent = nil, nil, nil
}

// abandon cancels a request as far as Serve can. One that is in a message or a blocking handler goes on until it is next looked at.
func (p *Plane) abandon(r *request) {
	r.detach()
	if r.accepted && r.replica.cannotCancel(r) {
		r.replica.forget(r)
		return
	}
	switch r.stage {
	case queued:
		r.router.dequeue(r)
		p.discard(r)
	case lined:
		r.replica.lineOf(r).remove(&r.inLine)
		r.replica.respond(r)
	case sleeping, calling, generating:
		p.interrupt(r)
		r.replica.respond(r)
	case inMessage, blocking:
	}
}

// interrupt ends whatever a request's handler awaits.
func (p *Plane) interrupt(r *request) {
	r.timer.Stop()
	if r.sequence != nil {
		r.replica.engine.abort(r)
	}
	if r.child != nil {
		p.abandon(r.child)
	}
}

// The statuses that Serve gives.
const (
	statusOK          view.ReplyStatus = 200
	statusNotFound    view.ReplyStatus = 404
	statusTimeout     view.ReplyStatus = 408
	statusFailed      view.ReplyStatus = 500
	statusUnavailable view.ReplyStatus = 503
)
