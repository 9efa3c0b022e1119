package kai

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// queue is one in the picture. What it holds and requests includes the queues below it.
type queue struct {
	*Queue
	parent   *queue
	children []*queue
	// second is when it was created, and rank settles the ties that upstream leaves to chance.
	second time.Duration
	rank   uint64
	backlog
	// victims are its steady jobs that may lose pods, in order. Those that a session has enlisted stay until it closes.
	victims []turn

	request, fairShare        quantities
	allocated, nonPreemptible quantities
}

// plant links the queues under a root that stands for the cluster. One that has no way to it is left out.
func plant(queues []*Queue) (root *queue, byName map[string]*queue) {
	root, byName = &queue{}, map[string]*queue{}
	children := map[string][]*Queue{}
	for _, q := range queues {
		// One that a damaged dump has without a name would be its own parent.
		if q.Name != "" {
			children[q.Spec.api.ParentQueue] = append(children[q.Spec.api.ParentQueue], q)
		}
	}
	var grow func(parent *queue, name string)
	grow = func(parent *queue, name string) {
		for _, written := range children[name] {
			q := &queue{Queue: written, parent: parent}
			parent.children, byName[q.Name] = append(parent.children, q), q
			grow(q, q.Name)
		}
	}
	grow(root, "")
	return root, byName
}

// upwards lists a queue and those above it.
func (q *queue) upwards(yield func(*queue) bool) {
	for q != nil && q.parent != nil && yield(q) {
		q = q.parent
	}
}

func (q *queue) charge(asks quantities, evictable bool, sign float64) {
	for above := range q.upwards {
		above.allocated = above.allocated.plus(asks, sign)
		if !evictable {
			above.nonPreemptible = above.nonPreemptible.plus(asks, sign)
		}
	}
}

// allocatable is GetAllocatableShare.
func (q *queue) allocatable() (share quantities) {
	for r := range share {
		share[r] = min(max(q.Spec.quota[r], q.fairShare[r]), q.Spec.limit[r])
	}
	return share
}

// overCapacity is IsJobOverQueueCapacity. It is nil if the queue and those above it have room.
func (q *queue) overCapacity(asks quantities, evictable bool) *overQueue {
	for above := range q.upwards {
		if over := above.exceeds(asks, above.allocated, above.Spec.limit); over != nil {
			return over
		}
	}
	return q.overQuota(asks, evictable)
}

// overQuota is IsNonPreemptibleJobOverQuota.
func (q *queue) overQuota(asks quantities, evictable bool) *overQueue {
	for above := range q.upwards {
		if over := above.exceeds(asks, above.nonPreemptible, above.Spec.quota); over != nil && !evictable {
			over.ofQuota = true
			return over
		}
	}
	return nil
}

func (q *queue) exceeds(asks, used, bound quantities) *overQueue {
	for r, sum := range used.plus(asks, 1) {
		if asks[r] > 0 && sum > bound[r] {
			return &overQueue{queue: q.Name, resource: resource(r), bound: bound[r], used: used[r], asked: asks[r]}
		}
	}
	return nil
}

// divide is setFairShareForQueues.
func (q *queue) divide() {
	for r := range resourceCount {
		left := q.fairShare[r]
		for _, child := range q.children {
			deserved := child.Spec.quota[r]
			if deserved == unlimited {
				deserved = q.fairShare[r]
			}
			child.fairShare[r] = min(deserved, child.request[r], child.Spec.limit[r])
			left -= child.fairShare[r]
		}
		divideOverQuota(q.children, r, left)
	}
	for _, child := range q.children {
		child.divide()
	}
}

func (q *queue) lacks(r resource) float64 {
	return max(min(q.request[r], q.Spec.limit[r])-q.fairShare[r], 0)
}

// divideOverQuota serves the queues by priority, in whole units by weight, and then hands out what rounding has left.
func divideOverQuota(queues []*queue, r resource, left float64) {
	queues = slices.SortedStableFunc(slices.Values(queues), func(a, b *queue) int { return b.Spec.priority - a.Spec.priority })
	remainders := map[*queue]float64{}
	for rest := queues; len(rest) > 0 && left > 0; {
		peers := 1
		for peers < len(rest) && rest[peers].Spec.priority == rest[0].Spec.priority {
			peers++
		}
		left, rest = divideByWeight(rest[:peers], r, left, remainders), rest[peers:]
	}
	slices.SortStableFunc(queues, func(a, b *queue) int {
		return cmp.Or(b.Spec.priority-a.Spec.priority, cmp.Compare(remainders[b], remainders[a]), cmp.Compare(a.second, b.second),
			cmp.Compare(a.Name, b.Name))
	})
	for _, q := range queues {
		if remainders[q] > 0 && left > 0 {
			q.fairShare[r] += min(1, left)
			left--
		}
	}
}

// divideByWeight is divideUpToFairShare.
func divideByWeight(queues []*queue, r resource, left float64, remainders map[*queue]float64) float64 {
	for again := true; again && left > 0; {
		weights, amount := 0.0, left
		hungry := slices.DeleteFunc(slices.Clone(queues), func(q *queue) bool { return q.lacks(r) == 0 || q.Spec.weight[r] == 0 })
		for _, q := range hungry {
			weights += q.Spec.weight[r]
		}
		again = false
		for _, q := range hungry {
			due, given := amount*q.Spec.weight[r]/weights, q.lacks(r)
			again = again || given < due
			if given > due {
				given = math.Floor(due)
				remainders[q] = cmp.Or(due-given, remainders[q])
			} else {
				delete(remainders, q)
			}
			q.fairShare[r] += given
			left -= given
		}
	}
	return left
}

// dominantShare is GetDominantResourceShare, of some amount in place of what the queue holds.
func (q *queue) dominantShare(held, total quantities) (share float64) {
	const penalty = 1000
	for r, allocatable := range q.allocatable() {
		if allocatable == unlimited {
			allocatable = total[r]
		}
		if allocatable == 0 {
			share = max(share, held[r]*penalty)
		} else {
			share = max(share, held[r]/allocatable)
		}
	}
	return share
}

func queuesIn(state *view.State) []*Queue { return slices.Collect(view.All[*Queue](state)) }
