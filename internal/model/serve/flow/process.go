package flow

import (
	"time"

	"github.com/raysim/raysim/internal/cpu"
	"github.com/raysim/raysim/internal/random"
)

// message is a piece of work for a process. Its effect comes when the process has spent its cost.
type message struct {
	kind kind
	// round is that of the task when it probed, or a first chunk's request's serial. Length is a replica's count of ongoing requests.
	round   uint32
	length  int
	request *request
	router  *router
	replica *Replica
	task    *task
}

// set copies field by field. A copy of the whole would read what was only just written in smaller parts, which stalls the processor.
func (m *message) set(to *message) {
	m.kind, m.round, m.length = to.kind, to.round, to.length
	m.request, m.router, m.replica, m.task = to.request, to.router, to.replica, to.task
}

type kind uint8

const (
	// To a proxy.
	httpRequest kind = iota
	bodyFetched
	// shedding raises and logs the error for a full queue.
	shedding
	// To a caller.
	handleCall
	acceptance
	rejection
	response
	firstChunk
	probeAnswer
	alarm
	// To a replica.
	offer
	probeQuestion
	compute
	bodyFetch
	result
	// computeAndResult is only a cost.
	computeAndResult

	messageKinds
)

// thread is one of a process's two event loops, which take turns at the interpreter lock.
type thread uint8

const (
	// inner is the router's loop and, in a replica, the one that takes requests and answers probes.
	inner thread = iota
	// outer is a proxy's HTTP server, or a replica's user code.
	outer
)

const (
	// switchInterval is how long Python lets a handler compute while the other thread waits.
	switchInterval = 5 * time.Millisecond
	// longestTurn is how long a loop goes on with Serve's own messages while the other waits. It was fitted with the costs.
	longestTurn = 7 * time.Millisecond
)

// process is one Python process.
type process struct {
	plane   *Plane
	host    Host
	machine *cpu.Machine
	core    *cpu.Process
	stream  random.Stream
	threads [2]ring[message]
	// turn is the thread whose first message is in hand while working, and held the work that it has done in a row.
	turn          thread
	held          time.Duration
	working, dead bool
	// computing means that the message in hand is the handler's own work, of which unfinished is still to be started.
	computing  bool
	unfinished time.Duration
	// untilPause is the work that is left before the next stall.
	untilPause float64
	slowness   float64

	born time.Duration
	// routers are those of the deployments that the process has called.
	routers []*router
	meter   cpuMeter
}

func (p *process) start(plane *Plane, host Host, stream random.Stream) {
	machine := host.CPU.Machine
	*p = process{plane: plane, host: host, machine: machine, stream: stream, slowness: 1 / machine.Speed, born: plane.clock.Now()}
	p.core = host.CPU.NewProcess(p.finish)
	p.untilPause = exponential(&p.stream, pauseEvery)
}

// backlog counts the process's messages, with the one in hand.
func (p *process) backlog() int { return p.threads[inner].len + p.threads[outer].len }

func (p *process) post(to thread, m message) {
	if p.dead {
		p.lose(&m)
		return
	}
	p.threads[to].push().set(&m)
	switch {
	case !p.working:
		p.working = true
		p.begin(p.meter.wake(p.plane.clock.Now()))
	case p.computing && to == inner:
		p.unfinished += p.core.Trim(switchInterval)
	}
}

// begin takes the next message in hand, after the process has been idle for some time.
func (p *process) begin(idle time.Duration) {
	own, other := &p.threads[p.turn], &p.threads[p.turn^1]
	if other.len > 0 && (own.len == 0 || p.held >= longestTurn || p.turn == outer && p.unfinished > 0) {
		own, p.turn, p.held = other, p.turn^1, 0
	}
	m := own.first()
	var work time.Duration
	switch {
	case m.kind == compute:
		work = p.slice(m.request.replica)
	case m.kind == httpRequest && m.request.abandoned():
	default:
		work = p.overhead(m.kind, idle)
	}
	p.held += work
	p.meter.book(m.kind, work)
	p.core.Start(work)
}

// slice is the handler's CPU time, or as much of it as the other thread will wait for.
func (p *process) slice(r *Replica) time.Duration {
	work := p.unfinished
	if work == 0 {
		k := compute
		if r.deployment.returnsAtOnce() {
			k = computeAndResult
		}
		work = p.overhead(k, 0) + time.Duration(float64(draw(&r.deployment.handler.CPU, &r.draws))*p.slowness)
	}
	p.computing, p.unfinished = true, 0
	if p.threads[inner].len > 0 && work > switchInterval {
		work, p.unfinished = switchInterval, work-switchInterval
	}
	return work
}

// draw spares a constant the cost of a draw.
func draw(delay *random.Delay, stream *random.Stream) time.Duration {
	if delay.Family == random.Constant {
		return delay.A
	}
	return delay.Draw(stream)
}

func (p *process) finish() {
	interrupted := p.computing && p.unfinished > 0
	p.computing = false
	if !interrupted {
		queue := &p.threads[p.turn]
		var m message
		m.set(queue.first())
		queue.pop()
		p.handle(&m)
	}
	if p.backlog() > 0 {
		p.begin(0)
		return
	}
	p.working = false
	p.meter.rest(p.plane.clock.Now())
}

func (p *process) handle(m *message) {
	switch r := m.request; m.kind {
	case httpRequest:
		p.plane.receive(r)
	case handleCall:
		m.router.assign(r)
	case acceptance:
		m.router.learn(m.replica, m.length)
	case rejection:
		m.router.learn(m.replica, m.length)
		m.router.retry(r)
	case response:
		p.plane.answer(r, r.status)
	case firstChunk:
		if r.serial == m.round {
			r.streamBegan(p.plane.clock.Now())
		}
	case probeAnswer:
		m.router.answered(m)
	case alarm:
		m.task.awake(m.round)
	case offer:
		m.replica.consider(r)
	case probeQuestion:
		m.reply(probeAnswer, m.replica.ongoing.len)
	case compute:
		r.replica.computed(r)
	case result:
		r.replica.release(r)
	case bodyFetch, bodyFetched, shedding, computeAndResult, messageKinds:
	}
}

// reply sends a message back to its router, with the replica's count.
func (m *message) reply(k kind, length int) {
	m.kind, m.length = k, length
	m.router.caller.post(inner, *m)
}

// kill drops the process's messages. Its owner first sees to the requests that it has accepted.
func (p *process) kill() {
	p.dead = true
	p.core.Stop()
	for t := range p.threads {
		for queue := &p.threads[t]; queue.len > 0; queue.pop() {
			p.lose(queue.first())
		}
	}
	for _, r := range p.routers {
		r.close()
	}
}

// lose is what comes of a message to a dead process.
func (p *process) lose(m *message) {
	switch m.kind {
	case httpRequest, handleCall, rejection, response:
		p.plane.discard(m.request)
	case offer:
		m.reply(rejection, unreachable)
	case probeQuestion:
		m.reply(probeAnswer, unreachable)
	default:
	}
}
