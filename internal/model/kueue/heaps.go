package kueue

import (
	"container/heap"
	"math"
)

// place is a workload with a copy of what orders it, so that sifting through a long backlog stays within the cache.
type place struct {
	urgency, second int64
	uid             uint64
	workload        *workload
}

func placeOf(w *workload) place {
	p := place{urgency: int64(w.priority), second: w.queuedSecond, uid: w.uid, workload: w}
	if w.sticky {
		p.urgency = math.MaxInt64
	}
	return p
}

// before is the order of admission within a queue.
func (p *place) before(o *place) bool {
	switch {
	case p.urgency != o.urgency:
		return p.urgency > o.urgency
	case p.second != o.second:
		return p.second < o.second
	}
	return p.uid < o.uid
}

// pile is a heap of pending workloads.
type pile []place

func (p *pile) first() *place      { return &(*p)[0] }
func (p *pile) Len() int           { return len(*p) }
func (p *pile) Less(i, j int) bool { return (*p)[i].before(&(*p)[j]) }

func (p *pile) Swap(i, j int) {
	all := *p
	all[i], all[j] = all[j], all[i]
	all[i].workload.index, all[j].workload.index = i, j
}

func (p *pile) Push(x any) {
	w, _ := x.(*workload)
	w.pile, w.index = p, len(*p)
	*p = append(*p, placeOf(w))
}

func (p *pile) Pop() any {
	last := len(*p) - 1
	(*p)[last] = place{}
	*p = (*p)[:last]
	return nil
}

// merge moves the smaller pile into the larger, so that a backlog changes sides at no cost.
func merge(a, b *pile) (all, empty *pile) {
	if a.Len() < b.Len() {
		a, b = b, a
	}
	for _, one := range *b {
		heap.Push(a, one.workload)
	}
	clear(*b)
	*b = (*b)[:0]
	return a, b
}

// classHeap orders classes by their first ready workload.
type classHeap []*class

func (h *classHeap) Len() int { return len(*h) }
func (h *classHeap) Less(i, j int) bool {
	return (*h)[i].ready.first().before((*h)[j].ready.first())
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
