package kueue

import (
	"cmp"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/view"
)

// podSetRequest is TASPodSetRequests.
type podSetRequest struct {
	TopologyRequest
	name  string
	count int
	// pod has the flavor's tolerations, and each is what it takes.
	pod  *view.PodSpec
	each view.Resources
	// within, if set, is the domain that a replacement must be in.
	within []string
}

// fitting is the search for one pod set's domains.
type fitting struct {
	*domains
	request *podSetRequest
	census  *census
	// leastFree fills the fullest domains first. Otherwise it is the emptiest, and for the last pods the one that fits them best.
	leastFree bool
}

// room is a domain with how many pods and slices fit it, and later with how many pods it gets.
type room struct {
	*domain
	pods, slices int
}

func (f *fitting) roomIn(d *domain) room {
	of := &f.census.of[d.index]
	return room{d, of.pods, of.slices}
}

// find is findTopologyAssignment.
func (t *domains) find(r *podSetRequest, empty bool) (*TopologyAssignment, *misfit) {
	levels := t.topology.Spec
	level := len(levels) - 1
	s := subject{pod: r.pod, each: r.each, within: r.within, sliceLevel: level, sliceSize: 1, empty: empty}
	if r.SliceSize > 0 {
		s.sliceLevel, s.sliceSize, level = max(0, slices.Index(levels, r.SliceLevel)), r.SliceSize, 0
	}
	if r.Level != "" {
		level = max(0, slices.Index(levels, r.Level))
	}
	f := &fitting{domains: t, request: r, census: t.censusOf(s), leastFree: r.Level == ""}
	level, chosen, fit := f.findLevel(level)
	if fit < r.count/s.sliceSize || len(chosen) == 0 {
		return nil, f.misfit(level, fit)
	}
	for chosen = f.consume(chosen, r.count, s.sliceSize); level < len(levels)-1; level++ {
		var lower []room
		if level < s.sliceLevel {
			lower = f.consume(f.childrenOf(chosen...), r.count, s.sliceSize)
		}
		for i := 0; level >= s.sliceLevel && i < len(chosen); i++ {
			lower = append(lower, f.consume(f.childrenOf(chosen[i]), chosen[i].pods, 1)...)
		}
		chosen = lower
	}
	slices.SortFunc(chosen, func(a, b room) int { return a.index - b.index })
	assignment := &TopologyAssignment{Levels: levels[t.firstAssigned():]}
	for _, d := range chosen {
		if d.pods > 0 {
			assignment.Domains = append(assignment.Domains, DomainAssignment{d.values[t.firstAssigned():], d.pods})
		}
	}
	return assignment, nil
}

// findLevel is findLevelWithFitDomains. It also returns how many slices fit at best.
func (f *fitting) findLevel(level int) (int, []room, int) {
	all, needed := f.perLevel[level], f.request.count/f.census.sliceSize
	if len(all) == 0 {
		return level, nil, 0
	}
	// A level's domains are numbered in a row.
	of := f.census.of[all[0].index:][:len(all)]
	best, most, total := -1, 0, 0
	for i := range of {
		one := &of[i]
		most, total = max(most, one.slices), total+one.slices
		if one.slices >= needed && (best < 0 || one.slices < of[best].slices || one.slices == of[best].slices && one.pods < of[best].pods) {
			best = i
		}
	}
	switch {
	case best >= 0:
		return level, []room{f.roomIn(all[best])}, of[best].slices
	case f.request.Required:
		return level, nil, most
	case level > 0 && !f.leastFree:
		return f.findLevel(level - 1)
	}
	// Each that has room takes a slice or more, so that the fullest few are all that can be used.
	var first []room
	for i, d := range all {
		if of[i].slices == 0 || f.leastFree && len(first) == needed && f.compare(f.roomIn(d), first[needed-1]) > 0 {
			continue
		}
		at, _ := slices.BinarySearchFunc(first, f.roomIn(d), f.compare)
		first = slices.Insert(first, at, f.roomIn(d))
		if f.leastFree {
			first = first[:min(len(first), needed)]
		}
	}
	return level, first, total
}

// compare is the order of sortedDomains. Below the level of the slices, where no domain counts any, that is by the fewest pods.
func (f *fitting) compare(a, b room) int {
	order := b.slices - a.slices
	if f.leastFree {
		order = -order
	}
	return cmp.Or(order, a.pods-b.pods, a.index-b.index)
}

// childrenOf returns them in order.
func (f *fitting) childrenOf(parents ...room) (children []room) {
	for _, parent := range parents {
		children = slices.Grow(children, len(parent.children))
		for _, d := range parent.children {
			children = append(children, f.roomIn(d))
		}
	}
	slices.SortFunc(children, f.compare)
	return children
}

// consume is updateCountsToMinimumGeneric. It fills domains in order with lots of a size, and returns each with the pods that it gets.
func (f *fitting) consume(sorted []room, pods, size int) (used []room) {
	lotsIn := func(d room) int {
		if size == 1 {
			return d.pods
		}
		return d.slices
	}
	left := pods / size
	for i, d := range sorted {
		if lotsIn(d) < left {
			left -= lotsIn(d)
			used = append(used, room{domain: d.domain, pods: lotsIn(d) * size})
			continue
		}
		for _, other := range sorted[i:] {
			if !f.leastFree && left <= lotsIn(other) && lotsIn(other) < lotsIn(d) {
				d = other
			}
		}
		return append(used, room{domain: d.domain, pods: left * size})
	}
	return used
}

func (f *fitting) misfit(level, fit int) *misfit {
	r, size := f.request, f.census.sliceSize
	return &misfit{
		topology: f.topology.Name, level: f.topology.Spec[level], required: r.Required, set: r.name,
		fit: fit, needed: r.count / size, sliced: size > 1, nodes: len(f.leaves), excluded: maps.Clone(f.census.excluded),
	}
}
