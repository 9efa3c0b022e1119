package ray

import (
	"slices"

	"github.com/raysim/raysim/internal/spec"
)

// offer is a run of like nodes in v2's plan. Runs keep a plan small, however large the cluster or the demand.
type offer struct {
	typeIndex   int
	total, free vector
	count       int
	// running holds the nodes themselves, if they are workers that have joined, and lot is where they are from.
	running []*node
	lot     *lot
	// asked are the resources of the requests that the plan has put on these nodes, and used says that there are any.
	asked kindSet
	used  bool
}

// split returns the first count nodes and the rest.
func (o offer) split(count int) (first, rest offer) {
	first, rest = o, o
	first.count, rest.count = count, o.count-count
	if o.running != nil {
		first.running, rest.running = o.running[:count], o.running[count:]
	}
	return first, rest
}

// plan is the cluster as v2 intends it. Fitting returns a new plan, so that one that fails can be dropped.
type plan struct {
	offers []offer
	// counts and added are by node type; added is part of counts.
	counts, added []int
}

// newPlan lists the running nodes as one way sees them, oldest first, and then the others as empty nodes of their type.
func (a *autoscaler) newPlan(from plan, way int) plan {
	head := offer{total: a.head.total, free: [...]vector{byTotal: a.head.total, byFree: a.head.free}[way], count: 1}
	p := plan{offers: []offer{head}, counts: from.counts, added: from.added}
	starting, lots := slices.Clone(p.counts), a.roster.lots[way]
	starting[0]--
	slices.SortFunc(lots, func(x, y *lot) int { return compareAges(x.members[0], y.members[0]) })
	for _, l := range lots {
		starting[l.typeIndex] -= len(l.members)
		o := offer{typeIndex: l.typeIndex, total: l.total, free: l.free, count: len(l.members), running: l.members, lot: l}
		p.offers = append(p.offers, o)
	}
	for i, count := range starting {
		if count > 0 {
			p.offers = append(p.offers, a.freshOffer(i, count))
		}
	}
	return p
}

func (a *autoscaler) freshOffer(typeIndex, count int) offer {
	total := a.types[typeIndex].total
	return offer{typeIndex: typeIndex, total: total, free: total, count: count}
}

// fit puts requests on the plan's nodes and then on new ones, the best-scoring first, and returns what is left.
func (a *autoscaler) fit(p plan, requests []bundles, single bool) (plan, []bundles) {
	requests = hardestFirst(requests)
	filled, untouched := a.choose(slices.Clone(p.offers), requests, single, false)
	next := plan{offers: append(filled, untouched...), counts: slices.Clone(p.counts), added: slices.Clone(p.added)}

	var fresh []offer
	for i, t := range a.types {
		// One more pod than a trial may have is enough to reach its limit.
		if room := min(t.max, spec.MaxPods+1) - p.counts[i]; room > 0 {
			fresh = append(fresh, a.freshOffer(i, room))
		}
	}
	filled, _ = a.choose(fresh, requests, single, true)
	for _, o := range filled {
		next.counts[o.typeIndex] += o.count
		next.added[o.typeIndex] += o.count
	}
	next.offers = append(next.offers, filled...)
	return next, withoutEmpty(requests)
}

// choose fills the best of the candidates again and again, and takes from requests what it has placed.
// Node types take turns where they tie.
func (a *autoscaler) choose(candidates []offer, requests []bundles, single, takeTurns bool) (filled, untouched []offer) {
	for countBundles(requests) > 0 {
		best := a.bestOffer(candidates, requests, single)
		if best.taken == nil {
			break
		}
		count := min(candidates[best.index].count, best.repeats)
		if best.tied && takeTurns {
			count = 1
		}
		chosen, rest := candidates[best.index].split(count)
		chosen.free, chosen.asked, chosen.used = best.free, chosen.asked|best.kinds, true
		filled = append(filled, chosen)
		for i, taken := range best.taken {
			requests[i].count -= taken * count
		}
		switch {
		case rest.count == 0:
			candidates = slices.Delete(candidates, best.index, best.index+1)
		case takeTurns:
			candidates = append(slices.Delete(candidates, best.index, best.index+1), rest)
		default:
			candidates[best.index] = rest
		}
	}
	return filled, candidates
}

type choice struct {
	filling
	index int
	score score
	tied  bool
	// repeats is how many such nodes can be filled before the requests run so short that some score changes.
	repeats int
}

func (a *autoscaler) bestOffer(candidates []offer, requests []bundles, single bool) choice {
	var best choice
	mostTaken := make([]int, len(requests))
	for i, o := range candidates {
		f := fill(o.free, requests, single)
		if f.taken == nil {
			continue
		}
		for request, taken := range f.taken {
			mostTaken[request] = max(mostTaken[request], taken)
		}
		s := a.score(o.total, f.free, o.asked|f.kinds)
		if order := s.compare(best.score); best.taken == nil || order > 0 {
			best = choice{filling: f, index: i, score: s, repeats: o.count}
		} else if order == 0 {
			best.tied = true
		}
	}
	for request, taken := range best.taken {
		if taken > 0 {
			best.repeats = min(best.repeats, 1+(requests[request].count-mostTaken[request])/taken)
		}
	}
	return best
}

// keepUsed marks the running nodes that the plan needs, which are not removed however idle they are.
func (p plan) keepUsed() {
	for _, o := range p.offers {
		if o.used && len(o.running) > 0 {
			o.lot.taken = max(o.lot.taken, o.running[len(o.running)-1].pod.UID)
		}
	}
}
