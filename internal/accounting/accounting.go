// Package accounting keeps the books on jobs and GPUs: who waited and for what, who was preempted,
// and what was used, idle and lost. It only watches, and sets no timer.
package accounting

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Books is one trial's accounts.
type Books struct {
	state *view.State
	now   func() time.Duration
	// all covers every job, queued or not.
	all                ledger
	queues, priorities ledgers
	// jobs counts those that may yet change a figure, which have a note. Unfiled ones have a ticket whose queue is not known.
	jobs    int
	unfiled []*job
	gpus    gpus
	prices  map[string]float64
}

// job is a Job, a RayJob, or anything else that has a ticket.
type job struct {
	object view.Object
	// ledgers are the trial's and, once they are known, the priority's and the queue's.
	ledgers [3]*ledger
	local   *view.Waits
	// waiting means that its work has yet to begin; queued, that it lacks quota.
	waiting, queued, ended bool
	// unbound counts its pods that have no node, and pods all that are charged to it.
	unbound, pods  int
	gpus, price    float64
	lastPreemption *view.Decision
}

const (
	ofTrial = iota
	ofPriority
	ofQueue
)

// Open begins to keep the books of a state, which has to tell them of each change.
func Open(state *view.State, pools []spec.NodePool, now func() time.Duration) *Books {
	b := &Books{state: state, now: now, prices: map[string]float64{}}
	for _, pool := range pools {
		b.prices[pool.Name] = pool.PricePerHour
	}
	for node := range view.All[*view.Node](state) {
		b.nodeChanged(node, kube.Added)
	}
	return b
}

// Start is Open for the simulator, whose watches tell them.
func Start(api *kube.API) *Books {
	b := Open(&api.State, api.Env.NodePools, api.Now)
	kube.WatchEvery(api, b.jobChanged)
	kube.WatchEvery(api, b.ticketChanged)
	kube.WatchEvery(api, b.queueChanged)
	kube.Watch(api, b.podChanged)
	kube.Watch(api, b.nodeChanged)
	return b
}

// Changed takes in a change to an object of any kind.
func (b *Books) Changed(obj view.Object, change kube.Change) {
	switch obj := obj.(type) {
	case view.Queueable:
		b.jobChanged(obj, change)
	case view.Ticket:
		b.ticketChanged(obj, change)
	case view.Queue:
		b.queueChanged(obj, change)
	case *view.Pod:
		b.podChanged(obj, change)
	case *view.Node:
		b.nodeChanged(obj, change)
	}
}

func (b *Books) jobChanged(obj view.Queueable, change kube.Change) {
	if obj.Metadata().Owner != nil {
		return
	}
	j := view.NoteOf[job](obj)
	if batch, ok := obj.(view.Batch); ok && change.Has(kube.Added) && !batch.Phase().Final() {
		j = b.open(obj)
	}
	if j != nil {
		b.follow(j)
	}
}

func (b *Books) open(obj view.Object) *job {
	j := &job{object: obj, waiting: true}
	view.SetNote(obj, j)
	b.jobs++
	b.file(j, ofTrial, &b.all)
	return j
}

// file enters a job in one more ledger, as it stands now.
func (b *Books) file(j *job, which int, l *ledger) {
	now, created := b.now(), j.object.Metadata().Created
	j.ledgers[which] = l
	l.jobs++
	l.waits.Begin(created)
	if !j.waiting {
		l.waits.End(created, min(view.Began(j.object), now))
	}
	if j.queued {
		l.quotaWait.AddRate(now, 1)
	}
	if j.unbound > 0 {
		l.nodeWait.AddRate(now, 1)
	}
	l.use(now, j.gpus, j.price)
}

// each is for what changes in all of a job's ledgers alike.
func (j *job) each(change func(*ledger)) {
	for _, l := range j.ledgers {
		if l != nil {
			change(l)
		}
	}
}

// follow notes that a job has begun, finished or gone.
func (b *Books) follow(j *job) {
	m, over := j.object.Metadata(), view.Finished(j.object)
	if at := view.Began(j.object); j.waiting && (at != view.Never || m.Gone || over) {
		at, j.waiting = min(at, b.now()), false
		j.each(func(l *ledger) { l.waits.End(m.Created, at) })
		if j.local != nil {
			j.local.End(m.Created, at)
		}
	}
	if !j.ended && (over || m.Gone) {
		j.ended = true
		b.setQueued(j, false)
		if over {
			j.each(func(l *ledger) { l.finished++ })
		}
	}
	if j.ended && j.pods == 0 && view.NoteOf[job](j.object) == j {
		view.SetNote[job](j.object, nil)
		b.jobs--
	}
}

func (b *Books) setQueued(j *job, queued bool) {
	if j.queued == queued {
		return
	}
	rate := -1.0
	j.queued = queued
	if queued {
		rate = 1
	}
	j.each(func(l *ledger) { l.quotaWait.AddRate(b.now(), rate) })
}

func (b *Books) ticketChanged(ticket view.Ticket, change kube.Change) {
	root := view.Root(ticket)
	j := view.NoteOf[job](root)
	if j == nil && change.Has(kube.Added) && !ticket.Standing().Finished && !view.Finished(root) {
		j = b.open(root)
	}
	if j == nil || j.ended {
		return
	}
	preemption := ticket.Preempted()
	if change.Has(kube.Added) {
		j.lastPreemption = preemption
	}
	if j.ledgers[ofPriority] == nil {
		b.file(j, ofPriority, b.priorities.of(ticket.PriorityName()))
		filed := b.fileInQueue(j, ticket)
		if !filed {
			b.unfiled = append(b.unfiled, j)
		}
	}
	if preemption != nil && preemption != j.lastPreemption {
		lost := gpuHoursOf(root, b.now())
		j.each(func(l *ledger) { l.preemptions, l.lost = l.preemptions+1, l.lost+lost })
	}
	j.lastPreemption = preemption
	current := j.ticket()
	b.setQueued(j, current != nil && current.Standing().Pending)
	b.follow(j)
}

// ticket may be nil.
func (j *job) ticket() view.Ticket {
	if bare, ok := j.object.(view.Ticket); ok {
		return bare
	}
	return view.TicketOf(j.object)
}

func (b *Books) fileInQueue(j *job, ticket view.Ticket) bool {
	charged, named := ticket.Queues(b.state)
	if charged == nil {
		return false
	}
	b.file(j, ofQueue, b.queues.of(charged.Metadata().Name))
	if named != nil {
		created := j.object.Metadata().Created
		j.local = waitsOf(named)
		j.local.Begin(created)
		if !j.waiting {
			j.local.End(created, min(view.Began(j.object), b.now()))
		}
	}
	return true
}

// waitsOf begins a local queue's record, as a real target may tell of a ticket before its queue.
func waitsOf(queue view.Queue) *view.Waits {
	if queue.Counts().Waits == nil {
		queue.Counts().Waits = &view.Waits{}
	}
	return queue.Counts().Waits
}

func (b *Books) queueChanged(queue view.Queue, change kube.Change) {
	switch m := queue.Metadata(); {
	case m.Namespace == "":
		l := b.queues.of(m.Name)
		queue.Counts().Waits, l.nominal = &l.waits, float64(queue.Nominal().GPUs())
		if change.Has(kube.Removed) {
			l.nominal = 0
		}
		l.use(b.now(), 0, 0)
	case change.Has(kube.Added):
		waitsOf(queue)
	default:
		return
	}
	b.unfiled = slices.DeleteFunc(b.unfiled, func(j *job) bool { return j.ended || j.ticket() != nil && b.fileInQueue(j, j.ticket()) })
}
