package engine

import (
	"math/bits"
	"time"
)

const (
	// A wheel's level goes by this many bits of a time.
	slotBits = 6
	slots    = 1 << slotBits
	levels   = (64 + slotBits - 1) / slotBits
	// smallHeap is a size at which the heap alone is quickest, as it lies in the first cache.
	smallHeap = 256
)

// queue keeps the nearest entries in a heap. Once they are many, the later ones wait unsorted in a
// hierarchical wheel, where an entry costs a few sequential writes rather than a cache miss for each level of a heap.
type queue struct {
	near quadHeap
	// wheel is nil until it is needed. It holds exactly the entries that are later than horizon.
	wheel   *wheel
	horizon time.Duration
	far     int
	// crowded is how many entries the heap was left with when it was last relieved.
	crowded int
	stale   int
}

// wheel files an entry by the highest group of bits in which its time differs from the horizon.
type wheel struct {
	occupied [levels]uint64
	buckets  [levels][slots]*chunk
	spare    *chunk
}

// chunk is a part of a bucket. Chunks are reused, so that a bucket's growth allocates nothing.
type chunk struct {
	entries [42]entry
	len     int
	next    *chunk
}

func (q *queue) len() int { return len(q.near.entries) + q.far }

// first and pop may be called once fill has returned true.
func (q *queue) first() entry { return q.near.entries[0] }
func (q *queue) pop()         { q.near.pop() }

func (q *queue) push(e entry) {
	q.place(e)
	// The bound grows with the work that a rebuild is, so that rebuilds cost a constant for each entry.
	if len(q.near.entries) > smallHeap+2*q.crowded+q.far {
		q.rebuild()
	}
}

func (q *queue) place(e entry) {
	w := q.wheel
	if w == nil || e.at <= q.horizon {
		q.near.push(e)
		return
	}
	level := (bits.Len64(uint64(e.at^q.horizon)) - 1) / slotBits
	slot := uint64(e.at) >> (level * slotBits) % slots
	c := w.buckets[level][slot]
	if c == nil || c.len == len(c.entries) {
		c = w.newChunk(c)
		w.buckets[level][slot] = c
		w.occupied[level] |= 1 << slot
	}
	c.entries[c.len] = e
	c.len++
	q.far++
}

func (w *wheel) newChunk(next *chunk) *chunk {
	c := w.spare
	if c == nil {
		c = &chunk{}
	}
	w.spare, c.len, c.next = c.next, 0, next
	return c
}

// fill brings the earliest entry to the top of the heap, and reports whether there is one.
func (q *queue) fill() bool { return len(q.near.entries) > 0 || q.far > 0 && q.turn() }

// turn moves the horizon to the earliest bucket: past it if that is small, and otherwise to its start, which splits it.
func (q *queue) turn() bool {
	q.crowded = 0
	for w := q.wheel; len(q.near.entries) == 0 && q.far > 0; {
		level := 0
		for w.occupied[level] == 0 {
			level++
		}
		slot := bits.TrailingZeros64(w.occupied[level])
		bucket, width := w.take(level, slot), time.Duration(1)<<(level*slotBits)
		q.horizon = bucket.entries[0].at &^ (width - 1)
		small := bucket.next == nil
		if small {
			q.horizon += width - 1
		}
		q.refile(bucket, small)
	}
	return len(q.near.entries) > 0
}

func (w *wheel) take(level, slot int) *chunk {
	bucket := w.buckets[level][slot]
	w.buckets[level][slot] = nil
	w.occupied[level] &^= 1 << slot
	return bucket
}

// refile places a bucket's entries anew. Sifting out the stale ones also fetches the timers of the others, all at a time.
func (q *queue) refile(bucket *chunk, sift bool) {
	for c := bucket; c != nil; {
		entries := c.entries[:c.len]
		q.far -= len(entries)
		if sift {
			entries = q.sift(entries)
		}
		for _, e := range entries {
			q.place(e)
		}
		// A spare chunk must not keep the timers' objects alive.
		clear(c.entries[:c.len])
		c, c.next, q.wheel.spare = c.next, q.wheel.spare, c
	}
}

func (q *queue) sift(entries []entry) []entry {
	live := entries[:0]
	for _, e := range entries {
		if e.live() {
			live = append(live, e)
		}
	}
	q.stale -= len(entries) - len(live)
	return live
}

// noteStale keeps far-off timeouts that are stopped again and again from piling up.
func (q *queue) noteStale() {
	q.stale++
	if q.stale > smallHeap/2 && q.stale > q.len()/2 {
		q.rebuild()
	}
}

// rebuild drops the stale entries and, if the others are many, moves all but the earliest to the wheel.
func (q *queue) rebuild() {
	near := q.sift(q.near.entries)
	if q.wheel == nil && len(near) > smallHeap/2 {
		q.wheel = &wheel{}
	}
	var far *chunk
	for level := 0; q.wheel != nil && level < levels; level++ {
		for q.wheel.occupied[level] != 0 {
			for c := q.wheel.take(level, bits.TrailingZeros64(q.wheel.occupied[level])); c != nil; {
				c, c.next, far = c.next, far, c
			}
		}
	}
	if len(near) > 0 {
		q.horizon = q.near.entries[0].at
	}
	// The heap is built in the room that it had: an entry is read before its place is written.
	q.near.entries = near[:0]
	for _, e := range near {
		q.place(e)
	}
	q.refile(far, true)
	q.crowded = len(q.near.entries)
}
