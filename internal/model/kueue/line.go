package kueue

import (
	"cmp"
	"slices"
)

// order is what a line is sorted by.
type order struct {
	first, second int64
	uid           uint64
}

func (o *order) before(other *order) bool {
	switch {
	case o.first != other.first:
		return o.first < other.first
	case o.second != other.second:
		return o.second < other.second
	}
	return o.uid < other.uid
}

func (o *order) compare(other *order) int {
	return cmp.Or(cmp.Compare(o.first, other.first), cmp.Compare(o.second, other.second), cmp.Compare(o.uid, other.uid))
}

// place is a workload in a line. It has a copy of what a walk along a backlog reads, so that this stays within the cache.
type place struct {
	order
	workload *workload
	// These are for a pending workload, and queue.isParked says what since is. Tried means that it has been turned down at this place.
	class *class
	since int64
	tried bool
}

// line keeps workloads in order. It is cut into blocks, so that a change moves only a few places.
type line struct {
	blocks [][]place
	len    int
}

const blockSize = 64

// position is a place in a line, until that changes. The zero position is the first, and the end is the one past the last block.
type position struct{ block, index int }

// at is nil at the end.
func (l *line) at(p position) *place {
	if p.block == len(l.blocks) {
		return nil
	}
	return &l.blocks[p.block][p.index]
}

func (l *line) next(p position) position {
	if p.index+1 < len(l.blocks[p.block]) {
		return position{p.block, p.index + 1}
	}
	return position{p.block + 1, 0}
}

// find returns the first position that is not before key.
func (l *line) find(key *order) position {
	low, high := 0, len(l.blocks)
	for low < high {
		middle := (low + high) / 2
		if block := l.blocks[middle]; block[len(block)-1].before(key) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(l.blocks) {
		return position{low, 0}
	}
	block := l.blocks[low]
	from, to := 0, len(block)
	for from < to {
		if middle := (from + to) / 2; block[middle].before(key) {
			from = middle + 1
		} else {
			to = middle
		}
	}
	return position{low, from}
}

func (l *line) insert(one place) {
	l.len++
	p := l.find(&one.order)
	switch last := len(l.blocks) - 1; {
	case last < 0:
		l.blocks = append(l.blocks, []place{one})
		return
	case p.block > last:
		p = position{last, len(l.blocks[last])}
	}
	block := slices.Insert(l.blocks[p.block], p.index, one)
	l.blocks[p.block] = block
	if len(block) == blockSize {
		upper := append(make([]place, 0, blockSize), block[blockSize/2:]...)
		l.blocks[p.block] = slices.Delete(block, blockSize/2, blockSize)
		l.blocks = slices.Insert(l.blocks, p.block+1, upper)
	}
}

// remove returns the position of what followed.
func (l *line) remove(p position) position {
	l.len--
	block := slices.Delete(l.blocks[p.block], p.index, p.index+1)
	l.blocks[p.block] = block
	switch {
	case len(block) == 0:
		l.blocks = slices.Delete(l.blocks, p.block, p.block+1)
	case p.index == len(block):
		return position{p.block + 1, 0}
	}
	return p
}

// all is for a loop that leaves the line as it is.
func (l *line) all(yield func(*workload) bool) {
	for _, block := range l.blocks {
		for i := range block {
			if !yield(block[i].workload) {
				return
			}
		}
	}
}
