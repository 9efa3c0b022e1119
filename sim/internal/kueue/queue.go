package kueue

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// queue is a ClusterQueue with its workloads.
type queue struct {
	object *view.ClusterQueue
	// spec is the object's as of the last rebuild.
	spec   view.ClusterQueueSpec
	node   *rules.QuotaNode
	tree   *tree
	active bool

	classes map[classKey]*class
	// ready holds the classes that have workloads to try; parked, those with workloads that wait for a change.
	ready  classHeap
	parked []*class
	// sticky stays at the head while it waits for its victims.
	sticky *workload
	// holders hold quota, in the order in which they would be preempted.
	holders []*workload

	attempt attempt
}

// head is the workload to try next, or nil.
func (q *queue) head() *workload {
	if len(q.ready) == 0 {
		return nil
	}
	return q.ready[0].ready.first()
}

func (q *queue) push(w *workload, c *class, parked bool) {
	w.class = c
	if !parked {
		heap.Push(c.ready, w)
		q.settle(c)
		return
	}
	heap.Push(c.parked, w)
	q.noteParked(c)
}

func (q *queue) remove(w *workload) {
	heap.Remove(w.pile, w.index)
	q.settle(w.class)
	w.class, w.pile = nil, nil
}

// park sets aside all of a class that was to be tried, since one's failure is every one's.
func (q *queue) park(c *class) {
	c.parked, c.ready = merge(c.parked, c.ready)
	q.settle(c)
	q.noteParked(c)
}

func (q *queue) noteParked(c *class) {
	if !c.listed {
		q.parked, c.listed = append(q.parked, c), true
	}
}

// unpark reports whether any workload came back.
func (q *queue) unpark() (moved bool) {
	q.parked = slices.DeleteFunc(q.parked, func(c *class) bool {
		if c.excluded {
			return false
		}
		moved = moved || c.parked.Len() > 0
		c.ready, c.parked = merge(c.ready, c.parked)
		c.listed = false
		q.settle(c)
		return true
	})
	return moved
}

// stick makes w the head for as long as it is pending.
func (q *queue) stick(w *workload) {
	if q.sticky == w {
		return
	}
	if old := q.sticky; old != nil {
		q.setSticky(old, false)
	}
	q.sticky = w
	q.setSticky(w, true)
}

func (q *queue) setSticky(w *workload, sticky bool) {
	w.sticky = sticky
	heap.Fix(w.pile, w.index)
	q.settle(w.class)
}

// settle puts a class where its first ready workload belongs.
func (q *queue) settle(c *class) {
	switch listed, due := c.index >= 0, c.ready.Len() > 0; {
	case listed && due:
		heap.Fix(&q.ready, c.index)
	case listed:
		heap.Remove(&q.ready, c.index)
	case due:
		heap.Push(&q.ready, c)
	}
}

// goesBefore is the order of admission within a queue.
func goesBefore(a, b *workload) bool {
	if a.sticky != b.sticky {
		return a.sticky
	}
	return cmp.Or(cmp.Compare(b.priority, a.priority), cmp.Compare(a.queuedSecond, b.queuedSecond), cmp.Compare(a.uid, b.uid)) < 0
}

// pile is a heap of pending workloads.
type pile []*workload

func (p *pile) first() *workload   { return (*p)[0] }
func (p *pile) Len() int           { return len(*p) }
func (p *pile) Less(i, j int) bool { return goesBefore((*p)[i], (*p)[j]) }

func (p *pile) Swap(i, j int) {
	all := *p
	all[i], all[j] = all[j], all[i]
	all[i].index, all[j].index = i, j
}

func (p *pile) Push(x any) {
	w, _ := x.(*workload)
	w.pile, w.index = p, len(*p)
	*p = append(*p, w)
}

func (p *pile) Pop() any {
	last := len(*p) - 1
	(*p)[last] = nil
	*p = (*p)[:last]
	return nil
}

// merge moves the smaller pile into the larger, so that a backlog changes sides at no cost.
func merge(a, b *pile) (all, empty *pile) {
	if a.Len() < b.Len() {
		a, b = b, a
	}
	for _, w := range *b {
		heap.Push(a, w)
	}
	clear(*b)
	*b = (*b)[:0]
	return a, b
}

// classHeap orders classes by their first ready workload.
type classHeap []*class

func (h *classHeap) Len() int { return len(*h) }
func (h *classHeap) Less(i, j int) bool {
	return goesBefore((*h)[i].ready.first(), (*h)[j].ready.first())
}

func (h *classHeap) Swap(i, j int) {
	all := *h
	all[i], all[j] = all[j], all[i]
	all[i].index, all[j].index = i, j
}

func (h *classHeap) Push(x any) {
	c, _ := x.(*class)
	c.index = len(*h)
	*h = append(*h, c)
}

func (h *classHeap) Pop() any {
	last := len(*h) - 1
	(*h)[last].index = -1
	*h = (*h)[:last]
	return nil
}
