package kueue

import "slices"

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

	// blind finds no victims, for an attempt that is known to have had none.
	blind bool

	sources []*source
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
	// next is the holder to look at, at that position, or nil.
	next *place
	at   position
	tier tier
	// meeting is the lowest cohort above both this queue and the preemptor's.
	meeting *quotaNode
	// spared is the first candidate that fair sharing's first strategy passed over.
	spared *place
}

func (src *source) rewind() { src.at, src.next = position{}, src.holders.at(position{}) }

func (src *source) drop() {
	src.at = src.holders.next(src.at)
	src.next = src.holders.at(src.at)
}

// staying is in the rank of a holder that has not been evicted. It is above any priority.
const staying = 1 << 40

// rankOf orders a queue's holders as victims: first those already evicted, then the least important, then the latest admitted.
func rankOf(w *workload, reservedSecond int64) order {
	rank := order{int64(w.priority), -reservedSecond, w.uid}
	if !w.Status.Evicted {
		rank.first += staying
	}
	return rank
}

// precedes orders the next candidates of two sources.
func (src *source) precedes(o *source) bool { return precedes(&src.next.order, src.tier, o) }

func precedes(rank *order, from tier, o *source) bool {
	if bothOrNeitherStay := (rank.first > staying/2) == (o.next.first > staying/2); bothOrNeitherStay && from != o.tier {
		return from < o.tier
	}
	return rank.before(&o.next.order)
}

// advance drops holders until the first is a candidate, and reports whether there is one.
func (s *search) advance(src *source) bool {
	allowed := s.into.spec.ReclaimWithinCohort
	if src.queue == s.into {
		allowed = s.into.spec.WithinQueue
	}
	for ; src.next != nil; src.drop() {
		holder := src.next.workload
		if s.mayEvict(allowed, holder) {
			if slices.ContainsFunc(holder.held, func(a amount) bool { return slices.Contains(s.short, a.slot) }) {
				return true
			}
		} else if !holder.Status.Evicted && (holder.priority > s.preemptor.priority || allowed == PreemptLowerPriority) {
			break // Those behind it are no less important.
		}
	}
	src.next = nil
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

// addSource reports whether the queue has a candidate.
func (s *search) addSource(q *queue, tier tier, meeting *quotaNode) bool {
	src := &q.source
	*src = source{queue: q, tier: tier, meeting: meeting}
	src.rewind()
	found := s.advance(src)
	if found {
		s.sources = append(s.sources, src)
	}
	return found
}

// hasCandidates reports whether a workload may evict any at all: in its own queue, and in another.
func (s *search) hasCandidates(into *queue, preemptor *workload) (inOwn, inOthers bool) {
	s.into, s.preemptor, s.sources, s.short = into, preemptor, s.sources[:0], make([]Slot, len(s.quotas.Slots))
	for i := range s.short {
		s.short[i] = Slot(i)
	}
	inOwn = into.spec.WithinQueue != PreemptNever && s.addSource(into, own, nil)
	inOthers = into.spec.ReclaimWithinCohort != PreemptNever &&
		slices.ContainsFunc(into.tree.queues, func(q *queue) bool { return q != into && q.node.Borrows(s.short) && s.addSource(q, rival, nil) })
	return inOwn, inOthers
}

// victims returns whom to evict so that request fits, or nobody. The result lasts until the next search.
func (s *search) victims(into *queue, preemptor *workload, request amounts, short []Slot) []victim {
	s.into, s.preemptor, s.request, s.short = into, preemptor, request, short
	s.sources, s.taken = s.sources[:0], s.taken[:0]
	if s.blind || into.spec.WithinQueue == PreemptNever && into.spec.ReclaimWithinCohort == PreemptNever {
		return nil
	}
	if into.spec.WithinQueue != PreemptNever {
		s.addSource(into, own, nil)
	}
	shared := s.canShare()
	if shared {
		if p := into.tree.precedents.find(s); p != nil {
			return p.victims
		}
	}
	if s.config.FairSharing != nil {
		s.fair()
	} else {
		s.classic()
	}
	if shared {
		into.tree.precedents.add(s)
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
		v.queue.tree.occupy(v.workload, int(sign))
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
		return slices.ContainsFunc(s.sources, func(src *source) bool { return src.tier == t })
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
		s.addBelow(node.Parent, node, standing, node.Parent)
	}
}

func (s *search) addBelow(cohort, except *quotaNode, tier tier, meeting *quotaNode) {
	for _, child := range cohort.Cohorts {
		if child != except && child.Borrows(s.short) {
			s.addBelow(child, nil, tier, meeting)
		}
	}
	for _, child := range cohort.Queues {
		if child != except && child.Borrows(s.short) && s.queues[child.Index].active {
			s.addSource(s.queues[child.Index], tier, meeting)
		}
	}
}

// pass takes candidates in order until the request fits, and reports whether it did.
func (s *search) pass(mayBorrow bool) bool {
	for _, src := range s.sources {
		src.rewind()
	}
	found := false
	for !found {
		var next *source
		for _, src := range s.sources {
			if s.stillBorrows(src) && s.advance(src) && (next == nil || src.precedes(next)) {
				next = src
			}
		}
		if next == nil {
			break
		}
		holder := next.next.workload
		next.drop()
		if why, allowed := s.classify(next.tier, holder, mayBorrow); allowed {
			s.take(holder, why)
			found = s.fits(mayBorrow)
		} else if !holder.Status.Evicted {
			next.next = nil // Those behind it are no less important.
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
