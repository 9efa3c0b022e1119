package kueue

import (
	"cmp"
	"slices"
)

// victim is a workload to evict, and the rule that allows it.
type victim struct {
	*workload
	policy policy
}

// search looks for victims. There is one, so that its buffers serve every attempt.
type search struct {
	*kueue
	into      *queue
	preemptor *workload
	request   amounts
	short     []Slot
	// sitings, if any, must find domains too.
	sitings []siting

	sources []source
	taken   []victim

	remaining            amounts
	oneAmount            [1]amount
	oneSlot              [1]Slot
	weighed, bestWeighed []weighed
}

// tier ranks the queues that victims come from in classic preemption.
type tier uint8

const (
	// overdrawn queues use quota that the preemptor's side of the tree has a right to.
	overdrawn tier = iota
	// rival queues borrow, as the preemptor would.
	rival
	own
)

// source is one queue's holders, from which candidates are drawn in order and only as far as needed.
type source struct {
	*queue
	rest []*workload
	tier tier
	// meeting is the lowest cohort above both this queue and the preemptor's.
	meeting *quotaNode
	// spared is the first candidate that fair sharing's first strategy passed over.
	spared *workload
}

// rank orders a queue's holders as victims.
type rank struct {
	staying        int
	priority       int32
	reservedSecond int64
	uid            uint64
}

// compare puts first those already evicted, then the least important, then the latest admitted.
func (r rank) compare(o rank) int {
	switch {
	case r.staying != o.staying:
		return r.staying - o.staying
	case r.priority != o.priority:
		return cmp.Compare(r.priority, o.priority)
	}
	return cmp.Or(cmp.Compare(o.reservedSecond, r.reservedSecond), cmp.Compare(r.uid, o.uid))
}

// precedes orders the next candidates of two sources.
func (src *source) precedes(o *source) bool {
	a, b := src.rest[0].rank, o.rest[0].rank
	return cmp.Or(a.staying-b.staying, cmp.Compare(src.tier, o.tier), a.compare(b)) < 0
}

// advance drops holders until the first is a candidate, and reports whether there is one.
func (s *search) advance(src *source) bool {
	allowed := s.into.spec.ReclaimWithinCohort
	if src.queue == s.into {
		allowed = s.into.spec.WithinQueue
	}
	for ; len(src.rest) > 0; src.rest = src.rest[1:] {
		holder := src.rest[0]
		if s.mayEvict(allowed, holder) {
			if slices.ContainsFunc(holder.held, func(a amount) bool { return slices.Contains(s.short, a.slot) }) {
				return true
			}
		} else if !holder.Status.Evicted && (holder.priority > s.preemptor.priority || allowed == PreemptLowerPriority) {
			break // Those behind it are no less important.
		}
	}
	src.rest = nil
	return false
}

func (s *search) mayEvict(allowed PreemptionPolicy, holder *workload) bool {
	if allowed == PreemptAny || holder.priority < s.preemptor.priority {
		return holder.Workload != s.preemptor.Status.Replaces
	}
	var buffer int64
	if s.config.FeatureGates.SchedulerTimestampPreemptionBuffer {
		buffer = 5 * 60
	}
	return allowed == PreemptLowerOrNewerEqualPriority && holder.priority == s.preemptor.priority &&
		holder.queuedSecond > s.preemptor.queuedSecond+buffer
}

func (s *search) addSource(src source) {
	if src.rest = src.holders; s.advance(&src) {
		s.sources = append(s.sources, src)
	}
}

// victims returns whom to evict so that request fits, or nobody. The result lasts until the next search.
func (s *search) victims(into *queue, preemptor *workload, request amounts, short []Slot) []victim {
	s.into, s.preemptor, s.request, s.short = into, preemptor, request, short
	s.sources, s.taken = s.sources[:0], s.taken[:0]
	if into.spec.WithinQueue != PreemptNever {
		s.addSource(source{queue: into, tier: own})
	}
	if s.config.FairSharing != nil {
		s.fair()
	} else {
		s.classic()
	}
	return s.taken
}

// foresee is the granularMode of a request for one resource that does not fit as things are.
func (s *search) foresee(into *queue, preemptor *workload, request amount, level int) granularMode {
	s.oneAmount[0], s.oneSlot[0] = request, request.slot
	victims := s.victims(into, preemptor, s.oneAmount[:], s.oneSlot[:])
	if len(victims) == 0 {
		return granularMode{noVictims, level}
	}
	result := granularMode{mode: preemptsOthers}
	if slices.ContainsFunc(victims, func(v victim) bool { return v.queue == into }) {
		result.mode = preemptsOwn
	}
	charge(victims, -1)
	result.borrowing, _ = into.node.BorrowingLevel(request.slot, request.value)
	charge(victims, +1)
	return result
}

func charge(victims []victim, sign int64) {
	for _, v := range victims {
		v.held.charge(v.queue.node, sign)
		v.lifted = sign < 0
	}
}

func (s *search) take(holder *workload, why policy) {
	s.taken = append(s.taken, victim{holder, why})
	charge(s.taken[len(s.taken)-1:], -1)
}

// fits is workloadFits.
func (s *search) fits(mayBorrow bool) bool {
	if !s.request.fitIn(s.into.node, mayBorrow) {
		return false
	}
	if len(s.sitings) == 0 {
		return true
	}
	_, failure := s.site(s.sitings, false)
	return failure == nil
}

// conclude spares, from the last but one back, each victim that the request fits without. It restores all usage.
func (s *search) conclude(found, mayBorrow bool) {
	for i := len(s.taken) - 2; found && i >= 0; i-- {
		charge(s.taken[i:i+1], +1)
		if s.fits(mayBorrow) {
			last := len(s.taken) - 1
			s.taken[i] = s.taken[last]
			s.taken = s.taken[:last]
		} else {
			charge(s.taken[i:i+1], -1)
		}
	}
	charge(s.taken, +1)
	if !found {
		s.taken = s.taken[:0]
	}
}

func (s *search) classic() {
	s.addBorrowers()
	if len(s.sources) == 0 {
		return
	}
	has := func(t tier) bool {
		return slices.ContainsFunc(s.sources, func(src source) bool { return src.tier == t })
	}
	full := slices.ContainsFunc(s.short, func(slot Slot) bool { return s.into.node.BorrowsWith(slot, 1) })
	forbidden := s.into.spec.BorrowWithinCohort == PreemptNever
	switch {
	case !has(overdrawn) && !has(rival) || forbidden && full:
		s.pass(true)
	case forbidden && !has(overdrawn):
		_ = s.pass(false) || s.pass(true)
	default:
		_ = s.pass(true) || s.pass(false)
	}
}

// addBorrowers climbs the tree, and at each cohort adds the borrowing queues on its other branches.
func (s *search) addBorrowers() {
	if s.into.spec.ReclaimWithinCohort == PreemptNever {
		return
	}
	s.remaining = append(s.remaining[:0], s.request...)
	standing := rival
	for node := s.into.node; node.Parent != nil; node = node.Parent {
		within := true
		for i, one := range s.remaining {
			within = within && !node.BorrowsWith(one.slot, one.value)
			s.remaining[i].value = max(0, one.value-node.Unlent(one.slot))
		}
		if within {
			standing = overdrawn
		}
		s.addBelow(node.Parent, node, source{tier: standing, meeting: node.Parent})
	}
}

func (s *search) addBelow(cohort, except *quotaNode, src source) {
	for _, child := range cohort.Cohorts {
		if child != except && child.Borrows(s.short) {
			s.addBelow(child, nil, src)
		}
	}
	for _, child := range cohort.Queues {
		if src.queue = s.queues[child.Index]; child != except && src.active && child.Borrows(s.short) {
			s.addSource(src)
		}
	}
}

// pass takes candidates in order until the request fits, and reports whether it did.
func (s *search) pass(mayBorrow bool) bool {
	for i := range s.sources {
		s.sources[i].rest = s.sources[i].holders
	}
	found := false
	for !found {
		var next *source
		for i := range s.sources {
			if src := &s.sources[i]; s.stillBorrows(src) && s.advance(src) && (next == nil || src.precedes(next)) {
				next = src
			}
		}
		if next == nil {
			break
		}
		holder := next.rest[0]
		next.rest = next.rest[1:]
		if why, allowed := s.classify(next.tier, holder, mayBorrow); allowed {
			s.take(holder, why)
			found = s.fits(mayBorrow)
		} else if !holder.Status.Evicted {
			next.rest = nil // Those behind it are no less important.
		}
	}
	s.conclude(found, mayBorrow)
	return found
}

func (s *search) stillBorrows(src *source) bool {
	for node := src.node; src.tier != own && node != src.meeting; node = node.Parent {
		if !node.Borrows(s.short) {
			return false
		}
	}
	return true
}

// classify says under which rule a candidate may go, given whether the preemptor may end above its own quota.
func (s *search) classify(from tier, holder *workload, mayBorrow bool) (why policy, allowed bool) {
	queue := &s.into.spec
	switch {
	case from == own:
		return inQueue, true
	case from == overdrawn:
		return reclamation, true
	case queue.BorrowWithinCohort != PreemptNever && holder.priority < s.preemptor.priority && holder.priority <= queue.MaxPriorityThreshold:
		return reclaimWhileBorrowing, true
	}
	return reclamation, !mayBorrow
}
