package kueue

import (
	"math"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// Each time that quota is freed, Kueue tries the whole backlog again, a cycle for each workload. Nearly all of those cycles can be
// seen beforehand to end in refusals. They are passed over here: they take the same time, and leave the same messages.

// outlook is what a queue's attempts have shown since usage last changed in its tree.
type outlook struct {
	version, failures int
	// room, unless it is empty, has for each covered resource the most that a workload could get which does not come before from.
	room []int64
	from order
	// seen is the queue's quota as it was then, from which a message is made if somebody reads it.
	seen *queue
}

// passOver plays the cycles in which every head is hopeless, for as long as nothing else happens. It reports whether a cycle is due now.
func (t *tree) passOver() (due bool) {
	if t.stepwise {
		return true
	}
	busy := t.busy[:0]
	for _, q := range t.queues {
		if q.ready == 0 || !q.active {
			continue
		}
		if q.spec.StrictFIFO || len(q.attempt.resumed) > 0 || !q.hopeless(q.first()) {
			return true
		}
		busy = append(busy, q)
	}
	t.busy = busy
	if len(busy) == 0 {
		return true
	}
	at, free, write := t.api.Now(), t.api.FreeUntil(), t.statusWrite()
	for _, q := range busy {
		q.attempt.workload = nil
	}
	for hopeless := true; hopeless; {
		var writing time.Duration
		left := 0
		for _, q := range busy {
			q.refuseUnseen(q.pending.at(q.cursor), at)
			if t.oneByOne {
				writing = t.client.Token(at) + write
			}
			if p := q.first(); p != nil {
				busy[left], left, hopeless = q, left+1, hopeless && q.hopeless(p)
			}
		}
		t.pause = min(2*t.pause, longestPause)
		busy = busy[:left]
		if left == 0 {
			// The last of these cycles is when the scheduler comes to rest.
			return false
		}
		at += writing + t.pause
		hopeless = hopeless && at <= free
	}
	t.cycle.ResetAt(at)
	return false
}

// stamp rises with any change to what an attempt depends on.
func (t *tree) stamp() int { return t.version + t.siteChanges }

// hopeless reports whether an attempt at the head would be refused, and change nothing else.
func (q *queue) hopeless(head *place) bool {
	c, o := head.class, &q.outlook
	if !head.tried || c.failedAt == q.tree.stamp() {
		return head.tried
	}
	if o.version != q.tree.version || len(o.room) == 0 || head.before(&o.from) {
		return false
	}
	for i, need := range c.need {
		if need > o.room[i] {
			return true
		}
	}
	return false
}

// refuseUnseen does to a hopeless head what its attempt would have.
func (q *queue) refuseUnseen(head *place, at time.Duration) {
	c := head.class
	if c.failedAt != q.tree.stamp() {
		c.refusal.unmade = q.outlook.seen
	}
	c.decision.At = at
	q.park(head, !q.tree.oneByOne)
}

// learn takes in an attempt that has failed with no flavor left to try.
func (t *tree) learn(a *attempt) {
	// With a short backlog, the attempts themselves are the cheaper road.
	const worthwhile = 8
	w, o := a.workload, &a.outlook
	if a.version != t.version {
		return
	}
	if a.fromFirst && a.spec.WithinQueue != PreemptLowerOrNewerEqualPriority {
		w.class.failedAt = t.stamp()
	}
	if o.version != t.version {
		*o = outlook{version: t.version, room: o.room[:0]}
	}
	o.failures++
	known := len(o.room) > 0 && !new(w.admissionOrder()).before(&o.from)
	if o.failures%worthwhile == 0 && !known && !w.sticky && w.class.need != nil {
		t.measureRoom(a.queue, w)
	}
}

// measureRoom fills in the outlook, unless w or one behind it might find victims that make more room than that.
func (t *tree) measureRoom(q *queue, w *workload) {
	own, others := t.search.hasCandidates(q, w)
	if own || others && (t.config.FairSharing != nil || q.spec.BorrowWithinCohort != PreemptNever) {
		return
	}
	o := &q.outlook
	o.room = o.room[:0]
	for _, group := range q.spec.Groups {
		for _, name := range group.Covered {
			var room int64
			for _, flavor := range group.Flavors {
				slot, _ := t.quotas.Slot(FlavorResource{Flavor: flavor.Flavor, Resource: name})
				room = max(room, q.node.Available(slot))
				if others {
					room = max(room, q.node.reclaimable(slot))
				}
			}
			o.room = append(o.room, room)
		}
	}
	o.from, o.seen = w.admissionOrder(), &queue{spec: q.spec, node: q.node.frozen(), tree: t}
}

// reclaimable is the most that fits within the own quota of the queue, or of a cohort above it that has a parent.
func (n *quotaNode) reclaimable(s Slot) int64 {
	most, below := int64(math.MinInt64), int64(0)
	for ; n.Parent != nil; n = n.Parent {
		most = max(most, n.Nominal(s)-n.Usage(s)+below)
		below += n.Unlent(s)
	}
	return most
}

// frozen copies the usage of a node and of those above it.
func (n *quotaNode) frozen() *quotaNode {
	if n == nil {
		return nil
	}
	return &quotaNode{Parent: n.Parent.frozen(), height: n.height, cells: slices.Clone(n.cells)}
}

// needIn is the least that a class takes of each resource that a queue covers. It is nil if an attempt that fails may leave flavors to try.
func (c *class) needIn(spec *ClusterQueueSpec) (need []int64) {
	var covered []corev1.ResourceName
	for _, group := range spec.Groups {
		covered = append(covered, group.Covered...)
	}
	need = make([]int64, len(covered))
	for _, set := range c.sets {
		for _, group := range set.groups {
			if len(group.flavors) > 1 && (len(c.sets) > 1 || len(set.groups) > 1) {
				return nil
			}
			for _, each := range group.each {
				i := slices.Index(covered, each.Name)
				need[i] = addQuota(need[i], times(each.Value, set.minCount))
			}
		}
	}
	return need
}

// make works out the reasons of a refusal that was passed over.
func (r *refusal) make() {
	if r.unmade == nil {
		return
	}
	a := attempt{queue: r.unmade, workload: &workload{Workload: &Workload{}, class: r.class}}
	a.nominate(&search{kueue: r.unmade.tree.kueue, blind: true})
	r.text, r.victims, r.reasons, r.unmade = "", 0, a.reasons, nil
}
