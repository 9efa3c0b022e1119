package kueue

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/model/kueue/config"
)

// ranking has the queues of one cohort that borrow, the richest first. Kueue looks at them all for each victim; a search here
// opens them in this order, and only as far as one that is yet unopened could be chosen.
type ranking struct {
	// version is the tree's when they were sorted.
	version   int
	borrowers []borrower
	// The present search has looked at the first opened of them. Of those, open may have a candidate left.
	opened int
	open   []*source
}

type borrower struct {
	*queue
	share Share
	// first is the rank of its first holder, before which no candidate comes.
	first order
}

// fair takes victims from the queues with the highest shares, the preemptor's request counted in.
func (s *search) fair() {
	t := s.into.tree
	for _, cohort := range t.cohorts {
		r := &cohort.ranking
		if r.version != t.version {
			s.rank(cohort, t.version)
		}
		r.opened, r.open = 0, r.open[:0]
		if s.into.spec.ReclaimWithinCohort == PreemptNever {
			r.close()
		}
	}
	if parent := s.into.node.Parent; parent != nil {
		parent.ranking.open = append(parent.ranking.open, s.sources...)
	}
	strategies := s.config.FairSharing.PreemptionStrategies
	s.request.charge(s.into.node, +1)
	found := s.firstStrategy(len(strategies) > 0 && strategies[0] == config.InitialShare) || len(strategies) != 1 && s.secondStrategy()
	s.request.charge(s.into.node, -1)
	s.conclude(found, true)
}

func (k *kueue) rank(cohort *quotaNode, version int) {
	r := &cohort.ranking
	r.version, r.borrowers = version, r.borrowers[:0]
	for _, node := range cohort.Queues {
		if q, share := k.queues[node.Index], node.Share(); share.Borrowing && q.active && q.holders.len > 0 {
			r.borrowers = append(r.borrowers, borrower{q, share, q.holders.at(position{}).order})
		}
	}
	slices.SortFunc(r.borrowers, func(a, b borrower) int {
		if order := b.share.Compare(a.share); order != 0 {
			return order
		}
		return a.first.compare(&b.first)
	})
}

func (r *ranking) close() { r.opened, r.open = len(r.borrowers), r.open[:0] }

func (s *search) firstStrategy(byInitialShare bool) bool {
	entitled := s.config.FeatureGates.FairSharingPreemptWithinNominal && !s.into.node.Borrows(s.short)
	for src := s.richest(s.into.node.Root); src != nil; src = s.richest(s.into.node.Root) {
		holder, why := src.next.workload, fairSharing
		switch {
		case src.tier == own:
			why = inQueue
		case entitled:
			why = reclamation
		default:
			holder = s.affordable(src, byInitialShare)
		}
		if holder != nil {
			src.drop()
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
		src.spared, src.next = cmp.Or(src.spared, src.next), nil
		s.giveUpOnPoorer(ours, theirs, src)
	}
	for ; s.advance(src); src.drop() {
		holder := src.next.workload
		holder.held.charge(src.node, -1)
		after := theirs.Share()
		holder.held.charge(src.node, +1)
		if byInitialShare && share.Compare(before) < 0 || !byInitialShare && share.Compare(after) <= 0 {
			return holder
		}
		src.spared = cmp.Or(src.spared, src.next)
	}
	return nil
}

// giveUpOnPoorer follows a refusal by the richest queue beside the preemptor's. That has no candidate left, or it would have
// been chosen, so its share will not fall, and those of the others will not rise.
func (s *search) giveUpOnPoorer(ours, theirs *quotaNode, richest *source) {
	if ours == s.into.node && theirs == richest.node {
		ours.Parent.ranking.close()
	}
}

// secondStrategy takes at most one of the spared from each queue whose share is still above the preemptor's.
func (s *search) secondStrategy() bool {
	for _, src := range s.sources {
		src.next = src.spared
		if src.spared != nil {
			r := &src.node.Parent.ranking
			r.open = append(r.open, src)
		}
	}
	for src := s.richest(s.into.node.Root); src != nil; src = s.richest(s.into.node.Root) {
		src.next = nil
		ours, theirs := branches(s.into.node, src.node)
		if ours.Share().Compare(theirs.Share()) >= 0 {
			s.giveUpOnPoorer(ours, theirs, src)
		} else if s.takeFits(src.spared.workload, fairSharing) {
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
		if len(s.sources) > 0 && s.advance(s.sources[0]) {
			return s.sources[0]
		}
		return nil
	}
	best, highest := s.richestQueue(&node.ranking)
	for _, child := range node.Cohorts {
		if share := child.Share(); (share.Borrowing || branchTo(s.into.node, node) == child) && (best == nil || share.Compare(highest) >= 0) {
			if src := s.richest(child); src != nil {
				best, highest = src, share
			}
		}
	}
	return best
}

func (s *search) richestQueue(r *ranking) (best *source, highest Share) {
	weigh := func(src *source, share Share) {
		if order := share.Compare(highest); best == nil || order > 0 || order == 0 && src.precedes(best) {
			best, highest = src, share
		}
	}
	left := r.open[:0]
	for _, src := range r.open {
		if share := src.node.Share(); (share.Borrowing || src.tier == own) && s.advance(src) {
			left = append(left, src)
			weigh(src, share)
		}
	}
	for r.open = left; r.opened < len(r.borrowers); r.opened++ {
		b := &r.borrowers[r.opened]
		if order := b.share.Compare(highest); best != nil && (order < 0 || order == 0 && !precedes(&b.first, rival, best)) {
			break
		}
		if b.queue != s.into && b.node.Borrows(s.short) && s.addSource(b.queue, rival, nil) {
			r.open = append(r.open, &b.source)
			weigh(&b.source, b.share)
		}
	}
	return best, highest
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
		ofB = branchTo(b, a.Parent)
		if ofB != nil {
			return a, ofB
		}
	}
}
