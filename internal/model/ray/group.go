package ray

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/internal/heap"
	"github.com/raysim/raysim/internal/view"
)

// groupClass is the class of a placement group.
func (c *cluster) groupClass(strategy string, resources []view.RayResources) *class {
	count := len(resources)
	var list []bundles
	for _, bundle := range Indivisible(resources, strategy) {
		list = addBundles(list, bundles{c.shape(bundle), 1})
	}
	slices.SortStableFunc(list, largestFirst)
	return c.classOf(class{RayDemand: view.RayDemand{Noun: view.RayPlacementGroup, Strategy: strategy}, bundles: list, size: count})
}

// reservation is one try at a placement group.
type reservation struct {
	nodes []*node
	// used has the turn in which each node was first given a bundle.
	used  map[*node]int
	holds []hold
}

// reserve places all the bundles of a class's first group, or none.
func (c *cluster) reserve(k *class) bool {
	if k.short.count > 0 || !c.hasRoomFor(k) {
		return false
	}
	r := reservation{nodes: c.nodes, used: map[*node]int{}}
	placed := r.place(k.bundles, k.Strategy)
	if placed {
		c.run(k, r.holds...)
		return true
	}
	for _, h := range r.holds {
		h.node.release(h.shape, h.device)
	}
	return false
}

// hasRoomFor looks at each shape alone, which cheaply turns away a large group while the cluster grows.
func (c *cluster) hasRoomFor(k *class) bool {
	for _, b := range k.bundles {
		room := 0
		for _, n := range c.nodes {
			if k.Strategy == view.RayStrictSpread {
				room += min(n.room(b.shape), 1)
			} else {
				room += n.room(b.shape)
			}
			if room >= b.count {
				break
			}
		}
		if room < b.count {
			k.short = bundles{b.shape, b.count - room}
			return false
		}
	}
	return true
}

func (r *reservation) place(list []bundles, strategy string) bool {
	if strategy == view.RaySpread || strategy == view.RayStrictSpread {
		return r.spread(list, strategy == view.RaySpread)
	}
	return r.pack(slices.Clone(list))
}

func (r *reservation) pack(left []bundles) bool {
	for first := range left {
		for unused := r.rank(left[first].shape, false); left[first].count > 0; {
			if unused.Len() == 0 {
				return false
			}
			n := r.open(unused)
			for i := range left {
				for ; left[i].count > 0 && n.room(left[i].shape) > 0; left[i].count-- {
					r.holds = append(r.holds, n.hold(left[i].shape))
				}
			}
		}
	}
	return true
}

func (r *reservation) spread(list []bundles, mayShare bool) bool {
	for _, b := range list {
		for unused := r.rank(b.shape, false); b.count > 0 && unused.Len() > 0; b.count-- {
			r.holds = append(r.holds, r.open(unused).hold(b.shape))
		}
		for used := r.rank(b.shape, true); b.count > 0; b.count-- {
			if !mayShare || used.Len() == 0 {
				return false
			}
			best := used.Pop()
			r.holds = append(r.holds, best.hold(b.shape))
			if best.room(b.shape) > 0 {
				used.Push(candidate{best.node, best.turn, best.emptiness(b.shape)})
			}
		}
	}
	return true
}

// candidate is a node that has room for a bundle. Of equally empty ones, the earlier turn wins.
type candidate struct {
	*node
	turn  int
	score float64
}

// rank orders the used or the unused nodes that have room for a shape, the emptiest first.
func (r *reservation) rank(s *shape, used bool) *heap.Heap[candidate] {
	var candidates []candidate
	for i, n := range r.nodes {
		turn, isUsed := r.used[n]
		if !isUsed {
			turn = i
		}
		if isUsed == used && n.room(s) > 0 {
			candidates = append(candidates, candidate{n, turn, n.emptiness(s)})
		}
	}
	return heap.Of(candidates, func(a, b candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.turn-b.turn) })
}

// open takes the best of the unused nodes.
func (r *reservation) open(unused *heap.Heap[candidate]) *node {
	n := unused.Pop().node
	r.used[n] = len(r.used)
	return n
}

// emptiness is higher, the less of the node's room a shape would take.
func (n *node) emptiness(s *shape) (score float64) {
	for _, need := range s.needs {
		free := n.free.at(need.resource) + need.implicit
		score += float64(free-need.amount) / float64(free)
	}
	return score
}
