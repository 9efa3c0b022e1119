package engine

import (
	"math/bits"
	"time"
)

type entry struct {
	at       time.Duration
	sequence uint64
	timer    *Timer
}

func (e entry) live() bool { return e.timer.sequence == e.sequence }

// before is 1 if e fires first, and otherwise 0. It has no branch, which in a heap would be a coin toss.
func (e *entry) before(o *entry) int {
	_, borrow := bits.Sub64(e.sequence, o.sequence, 0)
	_, borrow = bits.Sub64(uint64(e.at), uint64(o.at), borrow)
	return int(borrow)
}

// quadHeap has four children a node, which halves the cache lines that a binary heap touches.
type quadHeap struct{ entries []entry }

func (h *quadHeap) push(e entry) {
	h.entries = append(h.entries, e)
	h.rise(len(h.entries)-1, e)
}

func (h *quadHeap) rise(hole int, e entry) {
	heap := h.entries
	for hole > 0 {
		parent := (hole - 1) / 4
		if e.before(&heap[parent]) == 0 {
			break
		}
		heap[hole], hole = heap[parent], parent
	}
	heap[hole] = e
}

// pop sinks the hole all the way and lets the last entry rise from there, since that entry nearly always belongs low.
func (h *quadHeap) pop() {
	n := len(h.entries) - 1
	last, heap := h.entries[n], h.entries[:n]
	h.entries = heap
	if n == 0 {
		return
	}
	hole := 0
	for child := 1; child < n; child = 4*hole + 1 {
		least := child
		if child+4 <= n {
			left := child + heap[child+1].before(&heap[child])
			right := child + 2 + heap[child+3].before(&heap[child+2])
			least = left + (right-left)*heap[right].before(&heap[left])
		} else {
			for other := child + 1; other < n; other++ {
				least += (other - least) * heap[other].before(&heap[least])
			}
		}
		heap[hole], hole = heap[least], least
	}
	h.rise(hole, last)
}
