package flow

import (
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
)

// The router's constants, as Serve has them.
const (
	mostTasks          = 50
	cacheLife          = 10 * time.Second
	firstProbeDeadline = 100 * time.Millisecond
	lastProbeDeadline  = time.Second
	firstBackoff       = 25 * time.Millisecond
	lastBackoff        = 500 * time.Millisecond

	// unreachable is the queue length of a replica that is dead, or has not answered.
	unreachable = math.MaxInt
)

// router is one caller's way to one deployment. Nothing in it is shared with other callers.
type router struct {
	caller     *process
	deployment *Deployment
	// local holds the replicas in a proxy's own pod, which it tries first. A replica's router has none.
	local        []*Replica
	prefersLocal bool
	// cache is indexed by Replica.slot.
	cache []cached
	// uncounted has the replica of each request that the cache does not know of yet.
	uncounted []*Replica

	queue list[request]
	tasks int
	// retries counts the rejected requests that no task has taken up; they have had their local try.
	retries int
	// outstanding counts the requests that are queued or sent.
	outstanding int
	// sent counts those that are not queued, by Replica.slot.
	sent    []int
	sampler sampler
}

type cached struct {
	replica *Replica
	length  int
	at      time.Duration
}

func (p *process) routerTo(d *Deployment, prefersLocal bool) *router {
	for _, r := range p.routers {
		if r.deployment == d {
			return r
		}
	}
	r := &router{caller: p, deployment: d, prefersLocal: prefersLocal}
	p.routers, d.routers = append(p.routers, r), append(d.routers, r)
	r.sampler.start(r)
	r.refresh(d.listed...)
	return r
}

func (r *router) close() {
	r.sampler.stop()
	r.deployment.routers = slices.DeleteFunc(r.deployment.routers, func(other *router) bool { return other == r })
}

// refresh takes up some replicas that were listed or withdrawn.
func (r *router) refresh(changed ...*Replica) {
	for _, replica := range changed {
		switch {
		case !r.prefersLocal || replica.host.CPU != r.caller.host.CPU:
		case replica.listed:
			r.local = append(r.local, replica)
		default:
			r.local = slices.DeleteFunc(r.local, func(other *Replica) bool { return other == replica })
		}
	}
	r.cache = append(r.cache, make([]cached, len(r.deployment.slots)-len(r.cache))...)
	r.sent = append(r.sent, make([]int, len(r.deployment.slots)-len(r.sent))...)
	r.startTasks()
}

func (r *router) assign(req *request) {
	d := r.deployment
	if full := d.maxQueued >= 0 && r.queue.len >= d.maxQueued; full || req.abandoned() {
		if full {
			d.shed++
			req.noteShed()
			r.caller.post(outer, message{kind: shedding})
		}
		d.plane.answer(req, statusUnavailable)
		return
	}
	req.router = r
	r.outstanding++
	r.sampler.notice()
	r.enqueue(req, nil)
}

// retry puts a rejected request back by its age, whatever the limit on the queue.
func (r *router) retry(req *request) {
	r.unsend(req)
	if req.abandoned() {
		r.deployment.plane.discard(req)
		return
	}
	r.retries++
	r.enqueue(req, r.firstAfter(req.arrived))
}

// firstAfter is the first in the queue that arrived after a time, or nil. It looks from both ends, since a whole queue that was sent
// and rejected comes back in order.
func (r *router) firstAfter(arrived time.Duration) *link[request] {
	for front, back := r.queue.head, r.queue.tail; front != nil; front, back = front.next, back.previous {
		if front.owner.arrived > arrived {
			return front
		}
		if back.owner.arrived <= arrived {
			return back.next
		}
	}
	return nil
}

func (r *router) enqueue(req *request, before *link[request]) {
	req.stage = queued
	r.queue.insertBefore(&req.held, before)
	r.deployment.queued.add(r.now(), +1)
	r.startTasks()
}

func (r *router) dequeue(req *request) {
	req.stage = inMessage
	r.queue.remove(&req.held)
	r.retries = min(r.retries, r.queue.len)
	r.deployment.queued.add(r.now(), -1)
}

// dispatch sends the oldest request, whichever one the task that found the replica started with.
func (r *router) dispatch(to *Replica) {
	req := r.queue.first()
	if req == nil {
		return
	}
	r.dequeue(req)
	req.sent, req.slot = true, to.slot
	r.sent[to.slot]++
	r.uncounted = append(r.uncounted, to)
	to.post(inner, message{kind: offer, request: req, router: r, replica: to})
}

// countSent is on_send_request. It comes only once the task yields, so until then the task goes on taking a replica for free.
func (r *router) countSent() {
	for _, to := range r.uncounted {
		length, _ := r.known(to)
		r.learn(to, length+1)
	}
	r.uncounted = r.uncounted[:0]
}

func (r *router) unsend(req *request) {
	if req.sent {
		req.sent = false
		r.sent[req.slot]--
	}
}

// known is a replica's cached queue length. Nothing lowers it when a request ends.
func (r *router) known(replica *Replica) (int, bool) {
	if entry := &r.cache[replica.slot]; entry.replica == replica && r.now()-entry.at <= cacheLife {
		return entry.length, true
	}
	return 0, false
}

func (r *router) learn(replica *Replica, length int) {
	if replica.listed {
		r.cache[replica.slot] = cached{replica, length, r.now()}
	}
}

// probe asks a replica for its queue length. Without a task, the answer only fills the cache.
func (r *router) probe(replica *Replica, t *task) {
	m := message{kind: probeQuestion, router: r, replica: replica, task: t}
	if t != nil {
		m.round = t.round
	}
	replica.post(inner, m)
}

func (r *router) answered(m *message) {
	r.learn(m.replica, m.length)
	if t := m.task; t != nil && t.round == m.round {
		t.hear(m.replica, m.length)
	}
}

func (r *router) now() time.Duration { return r.deployment.plane.clock.Now() }

func (r *router) wantedTasks() int { return min(r.queue.len, 2*len(r.deployment.listed), mostTasks) }

func (r *router) startTasks() {
	for r.tasks < r.wantedTasks() {
		t := r.deployment.plane.newTask()
		t.router = r
		r.tasks++
		t.restart()
		t.run()
	}
}

// task looks for a free replica, by the power of two choices. A request that ends wakes no task.
type task struct {
	router *router
	// round rises whenever the task stops waiting, which makes the answers and alarms on their way stale.
	round uint32
	// failures counts the tries in vain, and misses those among all replicas.
	failures, misses int
	local            bool

	// unanswered counts the probes that the task waits for; it is 0 while the task backs off.
	unanswered int
	best       *Replica
	shortest   int
	timer      *engine.Timer
}

func (p *Plane) newTask() *task {
	t := p.tasks.take()
	if t == nil {
		t = &task{}
		t.timer = p.clock.NewTimer(owner, func() { t.router.caller.post(inner, message{kind: alarm, task: t, round: t.round}) })
	}
	return t
}

func (t *task) restart() {
	t.failures, t.misses, t.local = 0, 0, true
	if t.router.retries > 0 {
		t.router.retries--
		t.local = false
	}
}

// run routes requests until the task has to wait, or is one too many.
func (t *task) run() {
	r := t.router
	defer r.countSent()
	for r.tasks <= r.wantedTasks() {
		chosen := t.choose()
		if !chosen {
			return
		}
		r.dispatch(t.best)
		t.restart()
	}
	r.tasks--
	r.deployment.plane.tasks.put(t)
}

// choose reports whether the cache shows a free one among two replicas. If not, it probes them.
func (t *task) choose() bool {
	r := t.router
	replicas := r.deployment.listed
	t.local = t.local && len(r.local) > 0
	if t.local {
		replicas = r.local
	}
	pair, n := [2]*Replica{replicas[0]}, min(len(replicas), 2)
	if n == 2 {
		first := r.caller.stream.IntN(len(replicas))
		second := (first + 1 + r.caller.stream.IntN(len(replicas)-1)) % len(replicas)
		pair = [2]*Replica{replicas[first], replicas[second]}
	}
	t.best, t.shortest = nil, r.deployment.maxOngoing
	doubtful := pair[:0]
	for _, replica := range pair[:n] {
		if length, known := r.known(replica); known && length < r.deployment.maxOngoing {
			t.compare(replica, length)
		} else {
			doubtful = append(doubtful, replica)
		}
	}
	if t.best != nil {
		for _, replica := range doubtful {
			r.probe(replica, nil)
		}
		return true
	}
	t.unanswered = n
	t.timer.Reset(doubled(firstProbeDeadline, t.failures, lastProbeDeadline))
	for _, replica := range doubtful {
		r.probe(replica, t)
	}
	return false
}

func (t *task) compare(replica *Replica, length int) {
	if length < t.shortest {
		t.best, t.shortest = replica, length
	}
}

func (t *task) hear(replica *Replica, length int) {
	t.compare(replica, length)
	t.unanswered--
	if t.unanswered == 0 {
		t.decide()
	}
}

// awake ends a back-off, or the wait for answers.
func (t *task) awake(round uint32) {
	switch {
	case round != t.round:
	case t.unanswered > 0:
		t.decide()
	default:
		t.run()
	}
}

func (t *task) decide() {
	t.timer.Stop()
	t.round++
	t.unanswered = 0
	switch {
	case t.best != nil && t.best.listed:
		t.router.dispatch(t.best)
		t.restart()
	case t.local:
		t.failures, t.local = t.failures+1, false
	default:
		// The first miss among all replicas costs no sleep.
		t.failures, t.misses = t.failures+1, t.misses+1
		if t.misses > 1 {
			t.timer.Reset(doubled(firstBackoff, t.misses-2, lastBackoff))
			return
		}
	}
	t.run()
}

func doubled(first time.Duration, times int, most time.Duration) time.Duration {
	const plenty = 8
	return min(first<<min(times, plenty), most)
}
