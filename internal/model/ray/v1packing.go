package ray

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/spec"
)

// packing is the cluster as v1 intends it.
type packing struct {
	*autoscaler
	// totals and counts are by node type. Free is by node, and its vectors are shared.
	totals []vector
	counts []int
	free   []vector
}

func (a *autoscaler) newPacking(nodes []*node) *packing {
	p := &packing{autoscaler: a, counts: countByType(len(a.types), nodes)}
	for i, t := range a.types {
		total := slices.Clone(t.total)
		// A running node corrects what the spec says of its type.
		if j := slices.IndexFunc(nodes, func(n *node) bool { return n.typeIndex == i && n.state == joined }); j >= 0 {
			for resource := range memory + 1 {
				total[resource] = cmp.Or(nodes[j].total[resource], total[resource])
			}
		}
		p.totals = append(p.totals, total)
	}
	for _, n := range nodes {
		if n.state == joined {
			p.free = append(p.free, n.free)
		} else {
			p.free = append(p.free, p.totals[n.typeIndex])
		}
	}
	return p
}

// empties lists empty nodes, so many of each type.
func (p *packing) empties(counts []int) []vector {
	var free []vector
	for i, count := range counts {
		free = append(free, slices.Repeat(p.totals[i:i+1], count)...)
	}
	return free
}

func (p *packing) add(counts []int, free []vector) {
	for i, count := range counts {
		p.counts[i] += count
	}
	p.free = append(p.free, free...)
}

func (p *packing) meetMinimums(requested []bundles) {
	missing := make([]int, len(p.types))
	for i, t := range p.types {
		missing[i] = max(0, min(t.min, spec.MaxPods+1)-p.counts[i])
	}
	p.add(missing, p.empties(missing))
	if len(requested) > 0 {
		_, left := firstFit(p.empties(p.counts), requested, false)
		missing, _ = p.nodesFor(left, false)
		p.add(missing, p.empties(missing))
	}
}

func (p *packing) reserveSpread(group []bundles) {
	free, left := firstFit(p.free, group, true)
	missing, _ := p.nodesFor(left, true)
	if fresh, left := firstFit(p.empties(missing), left, true); len(left) == 0 {
		p.free = free
		p.add(missing, fresh)
	}
}

func (p *packing) leftOver(requests []bundles) []bundles {
	_, left := firstFit(p.free, requests, false)
	return left
}

func (p *packing) feasible(s *shape) bool {
	for i, t := range p.types {
		if (i == 0 || t.max > 0) && p.totals[i].room(s) > 0 {
			return true
		}
	}
	return false
}

// firstFit puts each request, hardest first, on the first node that has room, and leaves its arguments alone.
func firstFit(nodes []vector, requests []bundles, single bool) (free []vector, left []bundles) {
	if len(requests) == 0 {
		return nodes, nil
	}
	free, left = slices.Clone(nodes), hardestFirst(requests)
	for i := range free {
		f := fill(free[i], left, single)
		free[i] = f.free
		for request, taken := range f.taken {
			left[request].count -= taken
		}
	}
	return free, withoutEmpty(left)
}

// nodesFor chooses new nodes for sorted requests one at a time, and returns what is left. Ties go to the greater name.
func (p *packing) nodesFor(requests []bundles, single bool) (counts []int, left []bundles) {
	counts, left = make([]int, len(p.types)), slices.Clone(requests)
	for len(left) > 0 {
		considered := left
		if single {
			considered = left[:1]
		}
		// Unlike v2, v1 scores a type by all the requests, also those that do not fit it.
		var asked kindSet
		for _, b := range considered {
			asked |= b.shape.kinds()
		}
		var best choice
		for i, t := range p.types {
			f := fill(p.totals[i], considered, single)
			if f.taken == nil || p.counts[i]+counts[i] >= min(t.max, spec.MaxPods+1) {
				continue
			}
			s := p.score(p.totals[i], f.free, asked)
			if best.taken == nil || cmp.Or(s.compare(best.score), cmp.Compare(t.name, p.types[best.index].name)) > 0 {
				best = choice{filling: f, index: i, score: s}
			}
		}
		if best.taken == nil {
			break
		}
		counts[best.index]++
		for request, taken := range best.taken {
			left[request].count -= taken
		}
		left = withoutEmpty(left)
	}
	return counts, left
}
