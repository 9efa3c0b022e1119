package view

import (
	"math"
	"slices"
	"sort"
	"time"
)

// Waits records how long jobs waited. One that still waits counts with its wait so far,
// so that starving a job can never improve a percentile.
type Waits struct {
	// open holds the times at which the waits that go on began, in order.
	open []time.Duration
	// ended holds the lengths of the others. Its first sorted ones are in order.
	ended  []time.Duration
	sorted int
}

// Begin notes a wait that began at since.
func (w *Waits) Begin(since time.Duration) {
	i := sort.Search(len(w.open), func(i int) bool { return w.open[i] > since })
	w.open = slices.Insert(w.open, i, since)
}

// End closes, at now, a wait that began at since.
func (w *Waits) End(since, now time.Duration) {
	i, found := slices.BinarySearch(w.open, since)
	if !found {
		return
	}
	// Waits mostly end oldest first, so the shorter side is the one to move.
	if i < len(w.open)/2 {
		copy(w.open[1:], w.open[:i])
		w.open = w.open[1:]
	} else {
		w.open = slices.Delete(w.open, i, i+1)
	}
	w.ended = append(w.ended, now-since)
}

// Len counts the waits, ended or not.
func (w *Waits) Len() int { return len(w.open) + len(w.ended) }

// Open counts the waits that go on.
func (w *Waits) Open() int { return len(w.open) }

// Quantile is the shortest wait that a share p of the waits do not exceed; 0 if there are none.
func (w *Waits) Quantile(p float64, now time.Duration) time.Duration {
	if w.Len() == 0 {
		return 0
	}
	w.sort()
	rank := max(1, int(math.Ceil(p*float64(w.Len())-1e-9)))
	open := func(i int) time.Duration { return now - w.open[len(w.open)-1-i] }
	// Of the rank shortest waits, fromOpen go on and the others have ended.
	least, most := max(0, rank-len(w.ended)), min(rank, len(w.open))
	fromOpen := least + sort.Search(most-least, func(i int) bool { return open(least+i) >= w.ended[rank-least-i-1] })
	var longest time.Duration
	if fromOpen > 0 {
		longest = open(fromOpen - 1)
	}
	if fromOpen < rank {
		longest = max(longest, w.ended[rank-fromOpen-1])
	}
	return longest
}

// sort merges in the latest waits from the back, which moves only the longer ones among the others.
func (w *Waits) sort() {
	if w.sorted < len(w.ended)/2 {
		slices.Sort(w.ended)
		w.sorted = len(w.ended)
	}
	latest := slices.Sorted(slices.Values(w.ended[w.sorted:]))
	for i, wait := range slices.Backward(latest) {
		at := sort.Search(w.sorted, func(j int) bool { return w.ended[j] > wait })
		copy(w.ended[at+i+1:], w.ended[at:w.sorted])
		w.ended[at+i], w.sorted = wait, at
	}
	w.sorted = len(w.ended)
}

// Began is when the wait of something that queues ended, or Never.
func Began(obj Object) time.Duration {
	switch obj := obj.(type) {
	case Batch:
		return min(obj.Progress().FirstRan, obj.Progress().Finished)
	case Ticket:
		return obj.FirstAdmitted()
	case *RayCluster:
		if obj.Status.State == ClusterReady {
			return max(obj.Status.ReadyAt, obj.Created)
		}
	case *RayService:
		if obj.Status.Ready {
			return max(obj.Status.ReasonSince, obj.Created)
		}
	}
	return Never
}

// Finished reports whether something that runs for a time has ended for good.
func Finished(obj Object) bool {
	switch obj := obj.(type) {
	case Batch:
		return obj.Phase().Final()
	case Ticket:
		return obj.Standing().Finished
	case *Pod:
		return obj.Ended()
	}
	return false
}
