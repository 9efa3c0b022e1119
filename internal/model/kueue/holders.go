package kueue

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// holding is a workload, and what it holds of a resource that another lacks.
type holding struct {
	*Workload
	FlavorAmount
}

// lack is the slots that a queue is short of.
type lack struct {
	queue *ClusterQueue
	slots string
}

// rivalry is those that hold what a queue lacks.
type rivalry struct {
	holders []holding
	// telling are the first from another queue, and each of the queue's own that is of a lower priority than all before it.
	// Whatever a workload could preempt, or could but for a policy, it could do to one of them.
	telling []holding
}

func (k *books) rivalsFor(queue *ClusterQueue, slots []Slot) *rivalry {
	key := lack{queue, fmt.Sprint(slots)}
	if known := k.rivalries[key]; known != nil {
		return known
	}
	var lacking []FlavorResource
	for _, slot := range slots {
		lacking = append(lacking, k.charged.Slots[slot])
	}
	r := &rivalry{holders: k.holding(k.charged.Queue(queue.Name), lacking)}
	var lowest, foreign *Workload
	for _, h := range r.holders {
		switch own := h.Status.Admission.ClusterQueue == queue.Name; {
		case own && (lowest == nil || h.Spec.Priority < lowest.Spec.Priority):
			r.telling, lowest = append(r.telling, h), h.Workload
		case !own && foreign == nil:
			r.telling, foreign = append(r.telling, h), h.Workload
		}
	}
	k.rivalries[key] = r
	return r
}

// holding lists those in a queue that hold any of the slots, and those that borrow them elsewhere in its tree. The largest come first.
func (k *books) holding(node *quotaNode, slots []FlavorResource) []holding {
	var near, far []holding
	for _, w := range k.holders[node.Root] {
		h, borrows := holding{Workload: w}, false
		from := k.charged.Queue(w.Status.Admission.ClusterQueue)
		for held := range w.Held() {
			if held.Value > 0 && slices.Contains(slots, held.FlavorResource) && (h.Value == 0 || h.Resource == held.Resource) {
				slot, _ := k.charged.Slot(held.FlavorResource)
				h.FlavorResource, h.Value, borrows = held.FlavorResource, h.Value+held.Value, borrows || from.BorrowsWith(slot, 0)
			}
		}
		if h.Value > 0 && (from == node || borrows) {
			near = append(near, h)
		} else if h.Value > 0 {
			far = append(far, h)
		}
	}
	if len(near) == 0 {
		near = far
	}
	slices.SortStableFunc(near, func(a, b holding) int { return cmp.Compare(b.Value, a.Value) })
	return near
}

func whyNoPreemption(w *Workload, queue *ClusterQueue, holders []holding) string {
	for _, h := range holders {
		own := h.Status.Admission.ClusterQueue == queue.Name
		switch {
		case own && h.Spec.Priority < w.Spec.Priority && queue.Spec.WithinQueue == PreemptNever:
			return fmt.Sprintf("; its priority of %d evicts nobody, as withinClusterQueue is Never", w.Spec.Priority)
		case !own && queue.Spec.ReclaimWithinCohort == PreemptNever:
			return "; it takes nothing back from other queues, as reclaimWithinCohort is Never"
		}
	}
	return ""
}

func someOf[T any](all []T, name func(T) string) string {
	const most = 3
	var names []string
	for _, one := range all[:min(len(all), most)] {
		names = append(names, name(one))
	}
	if len(all) > most {
		names = append(names, fmt.Sprintf("%d more", len(all)-most))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
