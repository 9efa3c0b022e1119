package scheduler

import (
	"container/heap"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// entryHeap orders entries by their first pods: higher priority first, and then by how long they have waited.
type entryHeap struct {
	slots []slot
	// byRelease puts the end of the back-off before all else.
	byRelease bool
	// before, if set, orders the pods of one priority instead.
	before func(a, b *pending) bool
}

// slot copies what an entry is sorted by, so that sorting a long queue follows no pointers.
type slot struct {
	release, since time.Duration
	uid            uint64
	priority       int32
	entry          *entry
}

func (h *entryHeap) slotOf(e *entry) slot {
	s := slot{since: e.first.since, uid: e.first.UID, priority: e.first.Priority(), entry: e}
	if h.byRelease {
		s.release = e.release
	}
	return s
}

func (h *entryHeap) push(e *entry)   { heap.Push(h, e) }
func (h *entryHeap) remove(e *entry) { heap.Remove(h, e.index) }

// fix follows a change of an entry's first pod.
func (h *entryHeap) fix(e *entry) {
	h.slots[e.index] = h.slotOf(e)
	heap.Fix(h, e.index)
}

func (h *entryHeap) firstRelease() time.Duration {
	if len(h.slots) == 0 {
		return view.Never
	}
	return h.slots[0].release
}

func (h *entryHeap) Len() int { return len(h.slots) }

func (h *entryHeap) Less(i, j int) bool {
	switch a, b := &h.slots[i], &h.slots[j]; {
	case a.release != b.release:
		return a.release < b.release
	case a.priority != b.priority:
		return a.priority > b.priority
	case h.before != nil:
		return h.before(a.entry.first, b.entry.first)
	case a.since != b.since:
		return a.since < b.since
	default:
		return a.uid < b.uid
	}
}

func (h *entryHeap) Swap(i, j int) {
	h.slots[i], h.slots[j] = h.slots[j], h.slots[i]
	h.slots[i].entry.index, h.slots[j].entry.index = i, j
}

func (h *entryHeap) Push(item any) {
	e, _ := item.(*entry)
	e.heap, e.index = h, len(h.slots)
	h.slots = append(h.slots, h.slotOf(e))
}

func (h *entryHeap) Pop() any {
	last := len(h.slots) - 1
	e := h.slots[last].entry
	h.slots[last], e.heap = slot{}, nil
	h.slots = h.slots[:last]
	return e
}
