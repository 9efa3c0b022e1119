package kueue

import "slices"

// precedent is a search for victims among other queues. Until usage changes, it answers for every queue that stands as its own did.
// When many queues take back their quota at once, that spares all but a few of their searches.
type precedent struct {
	version  int
	into     *queue
	priority int32
	request  amounts
	short    []Slot
	victims  []victim
}

// precedents are a tree's latest.
type precedents struct {
	all  [8]precedent
	next int
}

// canShare reports whether the search depends on nothing of the preemptor's queue but its quota, usage and policies.
func (s *search) canShare() bool {
	node := s.into.node
	if node.Parent == nil || len(s.sources) > 0 || len(s.sitings) > 0 || s.preemptor.Status.Replaces != nil {
		return false
	}
	if !node.Borrows(s.short) {
		return true
	}
	// Queues that borrow may take from each other. Fair sharing rules that out between equals, if the request raises the share.
	before := node.Share()
	s.request.charge(node, +1)
	defer s.request.charge(node, -1)
	return s.config.FairSharing != nil && node.Share().Compare(before) > 0
}

func (ps *precedents) find(s *search) *precedent {
	for i := range ps.all {
		p := &ps.all[i]
		if p.version == s.into.tree.version && p.priority == s.preemptor.priority &&
			slices.Equal(p.request, s.request) && slices.Equal(p.short, s.short) && standAlike(p.into, s.into) {
			return p
		}
	}
	return nil
}

func standAlike(a, b *queue) bool {
	return a.node.Parent == b.node.Parent && slices.Equal(a.node.cells, b.node.cells) && a.spec.Weight == b.spec.Weight &&
		a.spec.ReclaimWithinCohort == b.spec.ReclaimWithinCohort && a.spec.BorrowWithinCohort == b.spec.BorrowWithinCohort &&
		a.spec.MaxPriorityThreshold == b.spec.MaxPriorityThreshold
}

func (ps *precedents) add(s *search) {
	p := &ps.all[ps.next]
	ps.next = (ps.next + 1) % len(ps.all)
	p.version, p.into, p.priority = s.into.tree.version, s.into, s.preemptor.priority
	p.request, p.short, p.victims = append(p.request[:0], s.request...), append(p.short[:0], s.short...), append(p.victims[:0], s.taken...)
}
