package kai

import (
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

// evictedFor is an eviction that makes room for a group.
type evictedFor struct {
	action
	group *PodGroup
	queue string
}

func (evictedFor) PodReason() string { return "" }

func (r evictedFor) String() string {
	switch r.action {
	case consolidation:
		return "Pod was preempted and rescheduled due to bin packing (resource consolidation) procedure"
	case preempt:
		return "Pod was preempted by higher priority workload " + r.group.Key.String()
	}
	return "Pod was preempted by workload " + r.group.Key.String() + "."
}

// Preemptor implements view.Preemption.
func (r evictedFor) Preemptor() view.Object { return r.group }

// Deed implements view.Preemption.
func (r evictedFor) Deed(victim view.Object) string {
	return fmt.Sprintf("KAI makes room for it by %s, and evicts a pod of %s", r.action, view.Describe(view.Root(victim)))
}

func (r evictedFor) Tell(q *diagnose.Inquiry, _ view.Object) {
	switch code, whom := codeEvicted.With(string(r.action)), view.Describe(view.Root(r.group)); r.action {
	case consolidation:
		q.Add(code, "KAI evicted that pod, which would fit elsewhere, to make room for %s", whom)
	case reclaim:
		q.Add(code, "KAI evicted that pod, whose queue was over its share, for %s of queue %s", whom, r.queue)
	case preempt:
		q.Add(code, "KAI evicted that pod for %s, which has a higher priority in the same queue", whom)
	}
	q.Mend(fix.Outrank)
	q.Offer(fix.AnyPool)
}

// staleGang is the subgroup that stayed below its minimum.
type staleGang struct {
	subGroup
	lasted time.Duration
}

func (staleGang) PodReason() string { return "" }

func (r staleGang) String() string {
	return fmt.Sprintf("Workload doesn't meet the minimum required number of pods (%d) in sub-group %s, evicting remaining pod",
		r.minMember, r.name)
}

func (r staleGang) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeStale, "KAI evicted the whole gang, as %s had been below its minimum of %d for %s", r.words(), r.minMember,
		diagnose.Duration(r.lasted))
}
