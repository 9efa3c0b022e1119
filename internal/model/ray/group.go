package ray

import (
	"slices"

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
	unused, used []*node
	holds        []hold
}

// reserve places all the bundles of a class's first group, or none.
func (c *cluster) reserve(k *class) bool {
	if !c.hasRoomFor(k) {
		return false
	}
	r := reservation{unused: slices.Clone(c.nodes)}
	var placed bool
	if k.Strategy == view.RaySpread || k.Strategy == view.RayStrictSpread {
		placed = r.spread(k.bundles, k.Strategy == view.RaySpread)
	} else {
		placed = r.pack(slices.Clone(k.bundles))
	}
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
		}
		if room < b.count {
			return false
		}
	}
	return true
}

func (r *reservation) pack(left []bundles) bool {
	for first := range left {
		for left[first].count > 0 {
			n := r.openNode(left[first].shape)
			if n == nil {
				return false
			}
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
		for range b.count {
			n := r.openNode(b.shape)
			if n == nil && mayShare {
				n = emptiest(r.used, b.shape)
			}
			if n == nil {
				return false
			}
			r.holds = append(r.holds, n.hold(b.shape))
		}
	}
	return true
}

// openNode moves the best unused node for a shape to the used ones.
func (r *reservation) openNode(s *shape) *node {
	n := emptiest(r.unused, s)
	if n != nil {
		i := slices.Index(r.unused, n)
		r.unused, r.used = slices.Delete(r.unused, i, i+1), append(r.used, n)
	}
	return n
}

// emptiest is the node that a shape would take the least share of.
func emptiest(nodes []*node, s *shape) *node {
	var best *node
	bestScore := -1.0
	for _, n := range nodes {
		if n.room(s) == 0 {
			continue
		}
		score := 0.0
		for _, need := range s.needs {
			free := n.free.at(need.resource) + need.implicit
			score += float64(free-need.amount) / float64(free)
		}
		if score > bestScore {
			best, bestScore = n, score
		}
	}
	return best
}
