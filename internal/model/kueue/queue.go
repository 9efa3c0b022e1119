package kueue

import (
	"container/heap"
	"slices"
)

// queue is a ClusterQueue with its workloads.
type queue struct {
	object *ClusterQueue
	// spec is the object's as of the last rebuild.
	spec   ClusterQueueSpec
	node   *quotaNode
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
	return q.ready[0].ready.first().workload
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

// backlog counts the workloads that are to be tried.
func (q *queue) backlog() (count int) {
	for _, c := range q.ready {
		count += c.ready.Len()
	}
	return count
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
	(*w.pile)[w.index] = placeOf(w)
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
