package kube

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// Result is how a pass over an object ended. The zero Result waits for the next change.
type Result struct {
	// After, if above 0, asks for another pass.
	After time.Duration
	// Failed asks for another pass with back-off.
	Failed bool
	// Then means that the pass is not over: it goes on there, After from now, and no other starts meanwhile.
	Then func() Result
}

// Backoff doubles from First up to Most.
type Backoff struct{ First, Most time.Duration }

// CrashLoopBackOff is the kubelet's, from a container's second restart on.
var CrashLoopBackOff = Backoff{First: 10 * time.Second, Most: 5 * time.Minute}

// Nth is the wait after n failures in a row, n being at least 1.
func (b Backoff) Nth(n int) time.Duration {
	wait := b.First
	for ; n > 1 && wait < b.Most; n-- {
		wait *= 2
	}
	return min(wait, b.Most)
}

// Queue is a controller's work queue. It merges wake-ups, lets the delay of a watch pass before
// each pass, and costs nothing while it is idle.
type Queue[T interface {
	comparable
	view.Object
}] struct {
	// Backoff is controller-runtime's, unless the controller sets its own.
	Backoff Backoff
	// Workers, if above 0, is how many passes may be under way at once. Delayed hears of each that has to wait for another.
	Workers int
	Delayed func(obj, behind T)

	api       *API
	name      string
	reconcile func(T) Result
	// working are the objects whose passes take time, and line those that wait for a worker, oldest first.
	working, line []T
	// halted means that the controller is down, and halts counts the times that it went.
	halted bool
	halts  int32
}

// item is what one queue remembers of an object. The object's note is the first of them.
type item struct {
	queue *string
	next  *item
	// prompt and delayed are apart because a pass that a change brings on does not cancel a requeue.
	prompt, delayed engine.Timer
	stream          random.Stream
	// halts is the queue's when the item was last looked at.
	failures, halts int32
	busy, dirty     bool
}

// awaitsPass reports whether any queue is yet to hand obj to its controller.
func awaitsPass(obj view.Object) bool {
	for it := view.NoteOf[item](obj); it != nil; it = it.next {
		if it.busy || it.prompt.IsSet() || it.delayed.IsSet() {
			return true
		}
	}
	return false
}

// NewQueue returns a queue that hands objects to reconcile. An object may be Gone by then.
func NewQueue[T interface {
	comparable
	view.Object
}](api *API, name string, reconcile func(T) Result) *Queue[T] {
	return &Queue[T]{
		Backoff: Backoff{First: 5 * time.Millisecond, Most: 1000 * time.Second},
		api:     api, name: name, reconcile: reconcile,
	}
}

// Add asks for a pass over obj, once the controller has heard of the change.
func (q *Queue[T]) Add(obj T) {
	it := q.itemOf(obj)
	if it.busy {
		it.dirty = true
	} else if !it.prompt.IsSet() {
		it.prompt.Reset(q.api.Timing.Watch.Draw(&it.stream))
	}
}

// AddAfter asks for a pass after a delay, unless one is due sooner.
func (q *Queue[T]) AddAfter(obj T, delay time.Duration) {
	q.itemOf(obj).delayed.NoLaterThan(q.api.Now() + delay)
}

// DropRequeue takes back what AddAfter has asked for.
func (q *Queue[T]) DropRequeue(obj T) { q.itemOf(obj).delayed.Stop() }

// Halt drops the passes that are under way and all back-offs, as the end of the controller's process does. None begins until Resume.
func (q *Queue[T]) Halt() {
	q.halted, q.working = true, nil
	q.halts++
}

// Resume asks for a pass over every object, as a new informer's first list does.
func (q *Queue[T]) Resume() {
	var none T
	q.api.State.NeedAll(none.Kind())
	missed := q.line
	q.halted, q.line = false, nil
	for _, obj := range slices.AppendSeq(missed, view.All[T](&q.api.State)) {
		q.Add(obj)
	}
}

func (q *Queue[T]) itemOf(obj T) *item {
	first := view.NoteOf[item](obj)
	for it := first; it != nil; it = it.next {
		if it.queue == &q.name {
			q.catchUp(it)
			return it
		}
	}
	it := &item{queue: &q.name, next: first, stream: q.api.Stream(q.name, obj.Metadata().Name), halts: q.halts}
	it.prompt = q.api.MakeTimer(q.name, func() { q.begin(obj, it) })
	it.delayed = it.prompt
	view.SetNote(obj, it)
	return it
}

// catchUp makes an item forget what came before the controller last went down.
func (q *Queue[T]) catchUp(it *item) {
	if it.halts != q.halts {
		it.busy, it.dirty, it.failures, it.halts = false, false, 0, q.halts
	}
}

func drop(obj view.Object, gone *item) {
	first := view.NoteOf[item](obj)
	for link := &first; *link != nil; link = &(*link).next {
		if *link == gone {
			*link = gone.next
			break
		}
	}
	view.SetNote(obj, first)
}

func (q *Queue[T]) begin(obj T, it *item) {
	q.catchUp(it)
	if it.busy {
		it.dirty = true
		return
	}
	if q.halted {
		q.line = append(q.line, obj)
		return
	}
	it.busy = true
	if q.Workers > 0 && len(q.working) >= q.Workers {
		q.line = append(q.line, obj)
		q.Delayed(obj, q.working[0])
		return
	}
	q.work(obj, it)
}

func (q *Queue[T]) work(obj T, it *item) {
	result := q.reconcile(obj)
	if result.Then != nil && q.Workers > 0 {
		q.working = append(q.working, obj)
	}
	q.proceed(obj, it, result)
}

// resume goes on with a pass that took time. If that ends it, its worker takes up the line.
func (q *Queue[T]) resume(obj T, it *item, result Result) {
	q.proceed(obj, it, result)
	if result.Then != nil {
		return
	}
	q.working = slices.DeleteFunc(q.working, func(other T) bool { return other == obj })
	for len(q.line) > 0 && len(q.working) < q.Workers {
		next := q.line[0]
		q.line = q.line[1:]
		it := q.itemOf(next)
		it.dirty = false
		q.work(next, it)
	}
}

func (q *Queue[T]) proceed(obj T, it *item, result Result) {
	if then := result.Then; then != nil {
		halts := q.halts
		q.api.After(result.After, q.name, func() {
			if q.halts == halts {
				q.resume(obj, it, then())
			}
		})
		return
	}
	it.busy = false
	if result.Failed {
		it.failures++
		result.After = q.Backoff.Nth(int(it.failures))
	} else {
		it.failures = 0
	}
	if it.dirty {
		it.dirty = false
		q.Add(obj)
	}
	if !obj.Metadata().Gone {
		if result.After > 0 {
			q.AddAfter(obj, result.After)
		}
	} else if !it.prompt.IsSet() {
		it.delayed.Stop()
		drop(obj, it)
	}
}
