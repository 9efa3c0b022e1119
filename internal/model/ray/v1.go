package ray

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// scalerV1 is autoscaler v1. It keeps no state of its own, and never gives up on a pod.
type scalerV1 struct {
	*autoscaler
	lastSize string
}

func (s *scalerV1) scale() {
	workers := slices.DeleteFunc(slices.Clone(s.workers), func(n *node) bool { return !s.lists(n) })
	s.announceSize(workers)
	if s.deletionsPending() {
		return
	}
	requests, pending := s.demand()
	requests = unlabelled(requests)
	for i, waiting := range pending {
		seen := *waiting.class
		seen.bundles = unlabelled(seen.bundles)
		pending[i].class = &seen
	}
	seen := countByType(len(s.types), workers)
	removed := s.chooseRemovals(workers, pending)
	for _, n := range removed {
		n.leave("the autoscaler drained it")
	}
	kept := slices.DeleteFunc(workers, func(n *node) bool { return n.instance.state == unwanted })
	added := s.chooseLaunches(append([]*node{s.head}, kept...), s.clip(requests), pending)
	s.sayAdding(added)

	resized := len(removed) > 0 || slices.Max(added) > 0
	if !resized && !slices.ContainsFunc(s.object.Spec.Workers, func(g view.RayGroup) bool { return len(g.WorkersToDelete) > 0 }) {
		return
	}
	// Unlike v2, v1 starts from the pods that it sees, and takes each for a replica.
	left, changed := countByType(len(s.types), kept), false
	replicas := func(group *view.RayGroup, i int) int {
		if !resized || seen[i]+added[i] == 0 {
			return group.Replicas
		}
		return left[i] + added[i]
	}
	for i := range s.object.Spec.Workers {
		group := &s.object.Spec.Workers[i]
		changed = changed || len(group.WorkersToDelete) > 0 || min(replicas(group, i+1), group.MaxReplicas) != group.Replicas
	}
	if changed || len(removed) > 0 {
		s.patch(replicas, removed)
	}
}

func (s *scalerV1) announceSize(workers []*node) {
	if !s.api.Recording() {
		return
	}
	joinedSize := size{}
	for _, n := range append([]*node{s.head}, workers...) {
		if n.state == joined {
			joinedSize.add(n.Resources, 1, true)
		}
	}
	if line := joinedSize.String(); line != s.lastSize {
		s.lastSize = line
		s.say("%s", line)
	}
}

// clip keeps so many of the requests that some node could run, and as many of the others.
func (s *scalerV1) clip(requests []bundles) []bundles {
	waiting, infeasible := s.MaxDemands, s.MaxDemands
	for i := range requests {
		request, allowance := &requests[i], &infeasible
		if slices.ContainsFunc(s.nodes, func(n *node) bool { return n.total.room(request.shape) > 0 }) {
			allowance = &waiting
		}
		request.count = min(request.count, *allowance)
		*allowance -= request.count
	}
	return withoutEmpty(requests)
}

// chooseRemovals walks the workers from the most recently used to those without Ray.
func (s *scalerV1) chooseRemovals(workers []*node, pending []groups) []*node {
	known := func(n *node) bool { return n.state == joined || n.state == stopped && n.life > 0 }
	recency := func(n *node) int64 {
		if !known(n) {
			return -1
		}
		return int64(s.lastUse(n))
	}
	workers = slices.Clone(workers)
	slices.SortStableFunc(workers, func(a, b *node) int { return cmp.Compare(recency(b), recency(a)) })
	s.keepRequested(workers, pending)

	var surplus, idle []*node
	kept := make([]int, len(s.types))
	for _, n := range workers {
		t := s.types[n.typeIndex]
		n.instance.state = unwanted
		switch {
		case kept[n.typeIndex] >= t.max:
			s.noteRemoval(n, &removal{why: overMaximum})
			surplus = append(surplus, n)
		case known(n) && !s.keeps(n, kept[n.typeIndex] < t.min):
			s.noteRemoval(n, &removal{why: idleTooLong, timeout: t.idleTimeout})
			idle = append(idle, n)
		default:
			n.instance.state = unseen
			kept[n.typeIndex]++
		}
	}
	s.sayRemoving(surplus, "max_workers_per_type")
	s.sayRemoving(idle, "idle")
	return append(surplus, idle...)
}

// keepRequested marks the workers that request_resources and pending placement groups would take, were all nodes empty.
func (s *scalerV1) keepRequested(workers []*node, pending []groups) {
	requests, spreads := flatten(pending)
	for _, b := range s.requested {
		requests = addBundles(requests, b)
	}
	if len(requests)+len(spreads) == 0 {
		for _, n := range workers {
			n.requested = false
		}
		return
	}
	free := []vector{s.types[0].total}
	for _, n := range workers {
		free = append(free, s.types[n.typeIndex].total)
	}
	for _, group := range spreads {
		if after, left := firstFit(free, group, true); len(left) == 0 {
			free = after
		}
	}
	free, _ = firstFit(free, requests, false)
	for i, n := range workers {
		n.requested = !slices.Equal(free[i+1], s.types[n.typeIndex].total)
	}
}

// flatten takes placement groups apart: only a STRICT_SPREAD one is all or nothing to v1.
func flatten(pending []groups) (requests []bundles, spreads [][]bundles) {
	for _, g := range pending {
		if g.Strategy == view.RayStrictSpread {
			spreads = append(spreads, slices.Repeat([][]bundles{g.bundles}, g.count)...)
			continue
		}
		for _, b := range g.bundles {
			requests = addBundles(requests, bundles{b.shape, b.count * g.count})
		}
	}
	return requests, spreads
}

// chooseLaunches returns how many nodes of each type to add.
func (s *scalerV1) chooseLaunches(nodes []*node, requests []bundles, pending []groups) []int {
	p := s.newPacking(nodes)
	before := slices.Clone(p.counts)
	p.meetMinimums(s.requested)
	groupRequests, spreads := flatten(pending)
	for _, group := range spreads {
		p.reserveSpread(group)
	}
	forGroups, _ := p.nodesFor(p.leftOver(groupRequests), false)
	for _, b := range groupRequests {
		requests = addBundles(requests, b)
	}
	forAll, left := p.nodesFor(p.leftOver(requests), false)
	s.judgeByShapes(left, true)
	for _, b := range left {
		if !p.feasible(b.shape) {
			s.complain("Error: No available node types can fulfill resource request %v. %s", b.shape, addSuitableTypes)
		}
	}

	const leastPending = 5
	up := countByType(len(s.types), slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return n.state != joined }))
	added := make([]int, len(s.types))
	for i := range added {
		exempt := p.counts[i] - before[i]
		allowed := max(leastPending, s.upscalingSpeed()*max(up[i], 1)) - (before[i] - up[i])
		added[i] = min(exempt+forAll[i], max(allowed, exempt+forGroups[i]))
	}
	return added
}
