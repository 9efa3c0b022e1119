package kueue

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/model/kueue/config"
)

// fair takes victims from the queues with the highest shares, the preemptor's request counted in.
func (s *search) fair() {
	if s.into.spec.ReclaimWithinCohort != PreemptNever {
		for _, other := range s.into.tree.queues {
			if other != s.into && other.active && other.node.Borrows(s.short) {
				s.addSource(source{queue: other, tier: rival})
			}
		}
	}
	if len(s.sources) == 0 {
		return
	}
	strategies := s.config.FairSharing.PreemptionStrategies
	s.request.charge(s.into.node, +1)
	found := s.firstStrategy(len(strategies) > 0 && strategies[0] == config.InitialShare) || len(strategies) != 1 && s.secondStrategy()
	s.request.charge(s.into.node, -1)
	s.conclude(found, true)
}

func (s *search) firstStrategy(byInitialShare bool) bool {
	entitled := s.config.FeatureGates.FairSharingPreemptWithinNominal && !s.into.node.Borrows(s.short)
	for src := s.richest(s.into.node.Root); src != nil; src = s.richest(s.into.node.Root) {
		holder, why := src.rest[0], fairSharing
		switch {
		case src.tier == own:
			why = inQueue
		case entitled:
			why = reclamation
		default:
			holder = s.affordable(src, byInitialShare)
		}
		if holder != nil {
			src.rest = src.rest[1:]
			if s.takeFits(holder, why) {
				return true
			}
		}
	}
	return false
}

// affordable advances to the first candidate whose queue would not be left worse off than the preemptor's.
func (s *search) affordable(src *source, byInitialShare bool) *workload {
	ours, theirs := branches(s.into.node, src.node)
	share, before := ours.Share(), theirs.Share()
	if share.Compare(before) > 0 {
		// Taking from it only lowers its share, so no candidate can pass.
		src.spared, src.rest = cmp.Or(src.spared, src.rest[0]), nil
	}
	for ; s.advance(src); src.rest = src.rest[1:] {
		holder := src.rest[0]
		holder.held.charge(src.node, -1)
		after := theirs.Share()
		holder.held.charge(src.node, +1)
		if byInitialShare && share.Compare(before) < 0 || !byInitialShare && share.Compare(after) <= 0 {
			return holder
		}
		if src.spared == nil {
			src.spared = holder
		}
	}
	return nil
}

// secondStrategy takes at most one of the spared from each queue whose share is still above the preemptor's.
func (s *search) secondStrategy() bool {
	for i := range s.sources {
		src := &s.sources[i]
		if src.rest = nil; src.spared != nil {
			src.rest = []*workload{src.spared}
		}
	}
	for src := s.richest(s.into.node.Root); src != nil; src = s.richest(s.into.node.Root) {
		src.rest = nil
		ours, theirs := branches(s.into.node, src.node)
		if ours.Share().Compare(theirs.Share()) < 0 && s.takeFits(src.spared, fairSharing) {
			return true
		}
	}
	return false
}

func (s *search) takeFits(holder *workload, why policy) bool {
	s.take(holder, why)
	s.request.charge(s.into.node, -1)
	defer s.request.charge(s.into.node, +1)
	return s.fits(true)
}

// richest descends by the highest share to a queue that has a candidate, past branches that do not borrow.
func (s *search) richest(node *quotaNode) *source {
	if node == s.into.node {
		return s.sourceOf(node)
	}
	var best *source
	var highest Share
	for _, child := range node.Queues {
		src := s.sourceOf(child)
		if src == nil {
			continue
		}
		share := child.Share()
		if order := share.Compare(highest); (share.Borrowing || src.tier == own) && (best == nil || order > 0 || order == 0 && src.precedes(best)) {
			best, highest = src, share
		}
	}
	for _, child := range node.Cohorts {
		if share := child.Share(); (share.Borrowing || branchTo(s.into.node, node) == child) && (best == nil || share.Compare(highest) >= 0) {
			if src := s.richest(child); src != nil {
				best, highest = src, share
			}
		}
	}
	return best
}

func (s *search) sourceOf(node *quotaNode) *source {
	for i := range s.sources {
		if src := &s.sources[i]; src.node == node && s.advance(src) {
			return src
		}
	}
	return nil
}

// branchTo returns the child of cohort that node is or lies under, or nil.
func branchTo(node, cohort *quotaNode) *quotaNode {
	for node != nil && node.Parent != cohort {
		node = node.Parent
	}
	return node
}

// branches returns the two children of the lowest common cohort of two queues, whose shares are the ones to compare.
func branches(a, b *quotaNode) (ofA, ofB *quotaNode) {
	for ; ; a = a.Parent {
		if ofB = branchTo(b, a.Parent); ofB != nil {
			return a, ofB
		}
	}
}

// tournament returns the attempt below node that goes first under fair sharing, or nil.
func (k *kueue) tournament(node *quotaNode, among []*attempt) *attempt {
	var best standing
	enter := func(a *attempt, branch *quotaNode) {
		if next := standingOf(a, branch); best.attempt == nil || k.outranks(next, best) {
			best = next
		}
	}
	for _, child := range node.Cohorts {
		if winner := k.tournament(child, among); winner != nil {
			enter(winner, child)
		}
	}
	for _, a := range among {
		if a.node.Parent == node || a.node == node {
			enter(a, a.node)
		}
	}
	return best.attempt
}

// standing is an attempt with the share that its branch would have if it were admitted.
type standing struct {
	*attempt
	share   Share
	borrows bool
}

func standingOf(a *attempt, branch *quotaNode) standing {
	a.usage.charge(a.node, +1)
	defer a.usage.charge(a.node, -1)
	borrows := slices.ContainsFunc(a.usage, func(one amount) bool { return one.value > 0 && branch.BorrowsWith(one.slot, 0) })
	return standing{a, branch.Share(), borrows}
}

func (k *kueue) outranks(a, b standing) bool {
	if a.borrows != b.borrows && k.config.FeatureGates.FairSharingPrioritizeNonBorrowing {
		return b.borrows
	}
	return cmp.Or(a.share.Compare(b.share), k.compareHeads(a.attempt, b.attempt)) < 0
}
