package kai

import "slices"

// reclaimer is the proportion plugin's say in a reclaim. It goes by what the queues held before the search began.
type reclaimer struct {
	job                  *job
	held, nonPreemptible map[*queue]quantities
}

func (ssn *session) newReclaimer(j *job) *reclaimer {
	r := &reclaimer{job: j, held: map[*queue]quantities{}, nonPreemptible: map[*queue]quantities{}}
	var note func(*queue)
	note = func(q *queue) {
		r.held[q], r.nonPreemptible[q] = q.allocated, q.nonPreemptible
		for _, child := range q.children {
			note(child)
		}
	}
	note(ssn.root)
	return r
}

// siblings is getLeveledQueues: the queues at which the ways from the root to two leaves part.
func siblings(a, b *queue) (*queue, *queue) {
	for left := range a.upwards {
		for right := range b.upwards {
			if left.parent == right.parent {
				return left, right
			}
		}
	}
	return a, b
}

// mayTakeFrom is FilterVictim.
func (r *reclaimer) mayTakeFrom(leaf *queue, asks quantities) bool {
	own, other := siblings(r.job.queue, leaf)
	if !r.held[own].plus(asks, 1).within(own.Spec.quota) {
		return !r.held[other].within(other.allocatable())
	}
	under := false
	for res, quota := range other.Spec.quota {
		if asks[res] == 0 || quota == unlimited {
			continue
		}
		if r.held[other][res] > quota {
			return true
		}
		under = under || r.held[other][res] < quota
	}
	return !under
}

// lots splits the pods that are left without a place as getVictimResources does: each one beyond a minimum, and then the rest together.
func lots(victims []*task) (queues []*queue, amounts []quantities) {
	for len(victims) > 0 {
		j, seen := victims[0].job, map[*podSet]int{}
		var core quantities
		victims = slices.DeleteFunc(slices.Clone(victims), func(t *task) bool {
			if t.job != j {
				return false
			}
			seen[t.set]++
			switch {
			case t.status != evicted:
			case seen[t.set] > t.set.minMember:
				queues, amounts = append(queues, j.queue), append(amounts, t.asks)
			default:
				core = core.plus(t.asks, 1)
			}
			return true
		})
		if core != (quantities{}) {
			queues, amounts = append(queues, j.queue), append(amounts, core)
		}
	}
	return queues, amounts
}

// reclaimable is Reclaimable: each lot must come from a queue that is over its due, and the reclaimer must not end up further over its own.
func (r *reclaimer) reclaimable(placed, victims []*task) bool {
	asks, taken := asksOf(placed), map[*queue]quantities{}
	left := func(q *queue) quantities { return r.held[q].plus(taken[q], -1) }
	queues, amounts := lots(victims)
	for i, leaf := range queues {
		own, other := siblings(r.job.queue, leaf)
		guaranteed := r.held[own].plus(asks, 1).within(own.Spec.quota) && !left(other).within(other.Spec.quota)
		if !guaranteed && left(other).within(other.allocatable()) {
			return false
		}
		for q := range leaf.upwards {
			taken[q] = taken[q].plus(amounts[i], 1)
		}
	}
	for own := range r.job.queue.upwards {
		if !r.job.evictable && !r.nonPreemptible[own].plus(asks, 1).within(own.Spec.quota) {
			return false
		}
		for _, other := range own.parent.children {
			_, lost := taken[other]
			if lost && other != own && overtakes(own, other, left(own).plus(asks, 1), left(other), asks.plus(taken[other], 1)) {
				return false
			}
		}
	}
	return true
}

// overtakes is the opposite of isFairShareSaturationLowerPerResource.
func overtakes(own, other *queue, ours, theirs, involved quantities) bool {
	for r := range resourceCount {
		if involved[r] > 0 && ours[r] > own.fairShare[r] && other.fairShare[r] > 0 && ours[r]/own.fairShare[r] >= theirs[r]/other.fairShare[r] {
			return true
		}
	}
	return false
}
