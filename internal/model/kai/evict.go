package kai

import (
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// action is one of the three that evict pods to make room.
type action string

const (
	consolidation action = "consolidation"
	reclaim       action = "reclaim"
	preempt       action = "preempt"
)

// search is what an action asks of the solver for one job.
type search struct {
	action
	// victim says which jobs may lose pods, and valid whether the pods that have lost their places may do so.
	victim func(*job) bool
	valid  func(placed, victims []*task) bool
}

// consolidate moves preemptible pods, so that a preemptible job fits. None may be left without a place.
func (ssn *session) consolidate() {
	const mostVictims = 17
	ssn.forEachWaiting(false, func(j *job, asks quantities) *search {
		spare := 0.0
		for _, n := range ssn.withSpareGPUs() {
			if n.ready() {
				spare += n.spareGPUs()
			}
		}
		if !j.evictable || spare < asks[gpu] {
			return nil
		}
		candidates := random.Pick(&ssn.stream, ssn.losables(j), mostVictims)
		for _, other := range candidates {
			ssn.enlist(other)
		}
		return &search{
			action: consolidation, victim: func(other *job) bool { return slices.Contains(candidates, other) },
			valid: func(_, victims []*task) bool {
				return !slices.ContainsFunc(victims, func(t *task) bool { return t.status == evicted })
			},
		}
	})
}

// reclaim takes from other queues what a job's own is due.
func (ssn *session) reclaim() {
	ssn.forEachWaiting(true, func(j *job, asks quantities) *search {
		q := j.queue
		if !q.allocated.plus(asks, 1).within(q.fairShare) || !j.evictable && !q.nonPreemptible.plus(asks, 1).within(q.Spec.quota) {
			return nil
		}
		r, answers := ssn.newReclaimer(j), map[*queue]bool{}
		mayTakeFrom := func(leaf *queue) bool {
			if _, known := answers[leaf]; !known {
				answers[leaf] = r.mayTakeFrom(leaf, asks)
			}
			return answers[leaf]
		}
		return &search{
			action: reclaim, victim: func(other *job) bool { return other.queue != q && mayTakeFrom(other.queue) }, valid: r.reclaimable,
		}
	})
}

// preempt takes from jobs of lower priority in the same queue.
func (ssn *session) preempt() {
	ssn.forEachWaiting(true, func(j *job, asks quantities) *search {
		if j.queue.overQuota(asks, j.evictable) != nil {
			return nil
		}
		return &search{
			action: preempt, victim: func(other *job) bool { return other.queue == j.queue && other.priority < j.priority },
			valid: func(_, _ []*task) bool { return true },
		}
	})
}

// forEachWaiting passes over a job that is no easier to place than one like it which has failed.
func (ssn *session) forEachWaiting(byQueue bool, searchFor func(*job, quantities) *search) {
	type likeness struct {
		queue     *queue
		signature string
	}
	if !ssn.anyLosable() {
		return
	}
	smallestFailed := map[likeness][]*task{}
	o := ssn.newOrder(waits)
	for t := range o.all {
		waiting := pendingBySize(t.job)
		like := likeness{signature: signatureOf(waiting)}
		if byQueue {
			like.queue = t.queue
		}
		var s *search
		if failed := smallestFailed[like]; len(waiting) > 0 && (failed == nil || easier(waiting, failed)) {
			s = searchFor(t.job, t.asks)
		}
		if s == nil {
			o.pass(t.job)
			continue
		}
		ssn.enlist(t.job)
		solved := ssn.solve(t.job, s)
		if !solved {
			smallestFailed[like] = waiting
			continue
		}
		why := ssn.api.Decide(evictedFor{s.action, t.group, t.queue.Name})
		ssn.commit(why)
	}
}

func pendingBySize(j *job) []*task {
	waiting := slices.DeleteFunc(slices.Clone(j.tasks), func(t *task) bool { return t.set == nil || t.status != pending })
	slices.SortStableFunc(waiting, func(a, b *task) int { return first(a.asks.within(b.asks), b.asks.within(a.asks)) })
	return waiting
}

type signatureKey struct{}

// signatureOf is alike for pods that differ only in what they request.
func signatureOf(tasks []*task) string {
	var parts []string
	for _, t := range tasks {
		parts = append(parts, view.Derive(t.Spec, signatureKey{}, func() string {
			return fmt.Sprint(t.Spec.NodeSelector, t.Spec.Affinity, t.Spec.Tolerations, t.Spec.PriorityClassName, t.Spec.TopologySpreadConstraints)
		}))
	}
	slices.Sort(parts)
	return fmt.Sprint(parts)
}

// easier is jobEasierToScheduleComparison, for as many pods on both sides.
func easier(waiting, failed []*task) bool {
	for i, t := range waiting {
		if t.asks.within(failed[i].asks) && t.asks != failed[i].asks {
			return true
		}
	}
	return false
}
