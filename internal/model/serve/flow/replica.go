package flow

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Replica is a running replica.
type Replica struct {
	process
	deployment *Deployment
	slot       int
	listed     bool
	// draws is apart from the process's stream, so that a change in Serve's costs leaves the handler's times alone.
	draws random.Stream
	// ongoing holds a request from its acceptance until its result is sent.
	ongoing list[request]

	// forgotten are those that were cancelled, and that the handler runs all the same.
	forgotten list[request]
	// A handler that takes turns serves a batch, if only of one, while closed ones stand in line and the next gathers.
	gathering, line, batch list[request]
	batches                uint64
	batchDue               *engine.Timer
	// freeSince is when the handler last gave its event loop back, or Never while it has that.
	freeSince time.Duration
	occupied  gauge
	occupancy rateMeter
	// engine is nil but for a language model.
	engine *runningEngine
}

// NewReplica starts a replica, and tells the routers of it.
func (d *Deployment) NewReplica(host Host, stream random.Stream) *Replica {
	r := &Replica{deployment: d, listed: true, draws: stream.For("handler")}
	r.start(d.plane, host, stream)
	r.slot = d.takeSlot(r)
	r.batchDue = d.plane.clock.NewTimer(owner, r.gather)
	if d.Engine != nil {
		r.engine = newRunningEngine(r, d.Engine)
	}
	d.listed = append(d.listed, r)
	d.announce(r)
	return r
}

// Ongoing counts the requests that the replica has accepted and not answered.
func (r *Replica) Ongoing() int { return r.ongoing.len }

// Withdraw takes the replica off the routers' lists. It finishes what it has.
func (r *Replica) Withdraw() {
	if d := r.deployment; r.listed {
		r.listed = false
		d.listed = slices.DeleteFunc(d.listed, func(other *Replica) bool { return other == r })
		d.announce(r)
	}
}

// Kill ends the replica. Requests that it has accepted fail; those on their way to it are routed again.
func (r *Replica) Kill() {
	r.Withdraw()
	r.deployment.slots[r.slot] = nil
	r.batchDue.Stop()
	for r.ongoing.len > 0 {
		req := r.ongoing.first()
		r.plane.interrupt(req)
		req.status = statusFailed
		r.release(req)
	}
	for r.forgotten.len > 0 {
		r.plane.interrupt(r.forgotten.first())
		r.release(r.forgotten.first())
	}
	if r.engine != nil {
		r.engine.due.Stop()
	}
	r.kill()
}

// consider enforces max_ongoing_requests, across all routers.
func (r *Replica) consider(req *request) {
	verdict := message{request: req, router: req.router, replica: r}
	switch {
	case req.abandoned():
		r.plane.discard(req)
	case r.ongoing.len >= r.deployment.maxOngoing:
		verdict.reply(rejection, r.ongoing.len)
	default:
		req.replica, req.accepted = r, true
		r.ongoing.append(&req.held)
		verdict.reply(acceptance, r.ongoing.len)
		r.ask(req)
		r.enter(req)
	}
}

// ask puts the deployment's question to the load behind a request.
func (r *Replica) ask(req *request) {
	if question := r.deployment.Unanswered; question != "" && req.root().call != nil {
		req.root().call.generator.view.Ask(question)
	}
}

func (r *Replica) enter(req *request) {
	if d := r.deployment; !d.takesTurns() || d.returnsAtOnce() {
		r.runHandler(req)
		return
	}
	req.stage, req.since = lined, r.plane.clock.Now()
	r.gathering.append(&req.inLine)
	if r.deployment.handler.Batch != nil {
		r.yield(req)
	}
	r.gather()
}

func (r *Replica) lineOf(req *request) *list[request] {
	if req.batch == 0 {
		return &r.gathering
	}
	return &r.line
}

// gather is wait_for_batch. It closes a batch that is full or has timed out, whether or not the last is done, unless the
// handler blocks the event loop on which both run.
func (r *Replica) gather() {
	size, timeout, now := 1, time.Duration(0), r.plane.clock.Now()
	if batch := r.deployment.handler.Batch; batch != nil {
		size, timeout = batch.Size, batch.Timeout
	}
	for r.gathering.len > 0 && r.freeSince != view.Never {
		if due := max(r.gathering.first().since, r.freeSince) + timeout; r.gathering.len < size && now < due {
			r.batchDue.NoLaterThan(due)
			break
		}
		r.batches++
		for range min(size, r.gathering.len) {
			req := r.gathering.first()
			r.gathering.remove(&req.inLine)
			r.line.append(&req.inLine)
			req.batch = r.batches
		}
	}
	r.nextBatch()
}

// cannotCancel reports whether a request's call is queued on, or holds, an event loop that does not get to see a cancellation first.
func (r *Replica) cannotCancel(req *request) bool {
	// Past this many, a replica is so far behind that no later request is answered in any case.
	const mostForgotten = 100_000
	d := r.deployment
	blocks := d.handler.Mode == spec.SyncHandler && (req.stage == lined || req.stage == blocking) || d.returnsAtOnce()
	return blocks && d.handler.Batch == nil && r.forgotten.len < mostForgotten
}

// forget frees a cancelled request's place under max_ongoing_requests.
func (r *Replica) forget(req *request) {
	req.accepted = false
	req.leaveRouter()
	r.ongoing.remove(&req.held)
	r.forgotten.append(&req.held)
}

// nextBatch starts the handler on the first closed batch, unless it is at work.
func (r *Replica) nextBatch() {
	if r.batch.len > 0 || r.line.len == 0 {
		return
	}
	for first := r.line.first().batch; r.line.len > 0 && r.line.first().batch == first; {
		req := r.line.first()
		r.line.remove(&req.inLine)
		r.batch.append(&req.inLine)
		req.stage = blocking
	}
	r.occupied.add(r.plane.clock.Now(), +1)
	r.freeSince = view.Never
	r.runHandler(r.batch.first())
}

func (r *Replica) runHandler(req *request) { r.post(outer, message{kind: compute, request: req}) }

func (r *Replica) computed(req *request) {
	if r.engine != nil {
		r.engine.generate(req)
		return
	}
	if req.stage != blocking && r.deployment.returnsAtOnce() {
		r.release(req)
		return
	}
	if req.stage == blocking && r.deployment.handler.Mode != spec.SyncHandler {
		r.freeSince = r.plane.clock.Now()
		r.gather()
	}
	if wait := &r.deployment.handler.Wait; !wait.IsZero() {
		r.await(req, sleeping)
		req.timer.Reset(draw(wait, &r.draws))
		return
	}
	r.proceed(req)
}

// timeUp is the end of a request's timer.
func (r *Replica) timeUp(req *request) {
	switch req.stage {
	case generating:
		req.beginStream()
	case calling:
		r.plane.interrupt(req)
		r.fail(req, statusTimeout, "no token had come to the ingress after 600 s")
	default:
		r.proceed(req)
	}
}

// fail has the handler raise, and tells the load why.
func (r *Replica) fail(req *request, status view.ReplyStatus, why string) {
	if c := req.root().call; c != nil {
		c.generator.view.Explain(status, why)
	}
	req.status = status
	r.leave(req)
}

// proceed makes the handler's next call, or ends it.
func (r *Replica) proceed(req *request) {
	if d := r.deployment; req.called == 0 {
		req.callees = d.Calls
		goesOn := !d.Dispatches || r.dispatch(req)
		if !goesOn {
			return
		}
	}
	calls := req.callees
	if req.called >= len(calls) || req.status != statusOK || req.abandoned() && req.stage != blocking {
		r.leave(req)
		return
	}
	r.await(req, calling)
	req.child = r.plane.newRequest()
	req.child.parent = req
	req.called++
	r.post(inner, message{kind: handleCall, request: req.child, router: r.routerTo(calls[req.called-1], false)})
}

// resume gives a handler the outcome of its call. It raises what the call raised, and the proxy knows back-pressure by its type.
func (r *Replica) resume(req *request, status view.ReplyStatus) {
	req.timer.Stop()
	req.status = status
	r.proceed(req)
}

func (r *Replica) await(req *request, how stage) {
	if req.stage != blocking {
		req.stage = how
		r.yield(req)
	}
}

// yield lets the replica's other tasks run, one of which calls the proxy back for the body and for a disconnect.
func (r *Replica) yield(req *request) {
	if !req.awaited && req.proxy != nil {
		r.post(inner, message{kind: bodyFetch})
		req.proxy.post(outer, message{kind: bodyFetched})
	}
	req.awaited = true
}

func (r *Replica) leave(req *request) {
	if req.stage != blocking {
		r.respond(req)
		return
	}
	for r.batch.len > 0 {
		member := r.batch.first()
		r.batch.remove(&member.inLine)
		member.status = req.status
		r.respond(member)
	}
	r.occupied.add(r.plane.clock.Now(), -1)
	r.freeSince = min(r.freeSince, r.plane.clock.Now())
	r.gather()
}

// respond lets a handler return, which waits for the user's loop behind others' CPU time.
func (r *Replica) respond(req *request) {
	req.stage = inMessage
	r.post(outer, message{kind: result, request: req})
}

func (r *Replica) release(req *request) {
	req.stage = inMessage
	if !req.accepted {
		r.forgotten.remove(&req.held)
		r.plane.discard(req)
		return
	}
	req.accepted = false
	r.ongoing.remove(&req.held)
	req.router.caller.post(outer, message{kind: response, request: req})
}
