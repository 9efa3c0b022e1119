package ray

import (
	"cmp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// groupRetryDelay is the longest back-off of the GCS between two tries at a placement group.
const groupRetryDelay = time.Second

func (c *cluster) canPlace(k *class) bool {
	return k.Waiting > 0 && c.object.Ray.Up && c.model.running <= maxRunning
}

// overflows reports whether so much of a class has room on some nodes that it would pass the limit, which takes a second to try.
func (c *cluster) overflows(k *class, nodes ...*node) bool {
	left := maxRunning - c.model.running
	if k.Waiting <= left || k.isGroup() || !c.canPlace(k) {
		return false
	}
	for _, n := range nodes {
		room := n.room(k.bundles[0].shape)
		if room > 0 && k.holdsNothing {
			return true
		}
		left -= room
	}
	return left < 0
}

func (c *cluster) placeWaiting() {
	for _, k := range slices.Clone(c.waiting) {
		c.place(k)
	}
}

// place finds room for as much of a class as it can, anywhere.
func (c *cluster) place(k *class) {
	switch {
	case c.overflows(k, c.nodes...):
		c.model.abortAtLimit()
	case k.isGroup():
		for reserved := true; reserved && c.canPlace(k); {
			reserved = c.reserve(k)
		}
	case k.Strategy == view.RaySpread:
		c.spread(k)
	case k.Noun == view.RayActor && len(k.bundles[0].shape.needs) == 0:
		for c.canPlace(k) && len(c.nodes) > 0 {
			c.grant(k, c.nodes[c.stream.IntN(len(c.nodes))])
		}
	default:
		c.hybrid(k, func(n *node) bool { return k.bundles[0].shape.gpus > 0 || n.total[gpu] == 0 })
		c.hybrid(k, func(*node) bool { return true })
	}
}

// refill gives waiting work the room that has appeared on some nodes. No other node has any for it.
func (c *cluster) refill(nodes ...*node) {
	for _, n := range nodes {
		if n.state != joined || n.silent {
			continue
		}
		for i := 0; i < len(c.waiting); {
			k := c.waiting[i]
			if c.overflows(k, n) {
				c.model.abortAtLimit()
				return
			}
			if k.isGroup() {
				c.retryGroupsSoon()
			}
			for !k.isGroup() && c.canPlace(k) && n.room(k.bundles[0].shape) > 0 {
				c.grant(k, n)
			}
			if k.Waiting > 0 {
				i++
			}
		}
	}
}

func (c *cluster) retryGroupsSoon() {
	if !c.retryGroups.IsSet() {
		c.retryGroups.Reset(time.Duration(c.stream.Float64() * float64(groupRetryDelay)))
	}
}

func (c *cluster) grant(k *class, n *node) {
	held := k.bundles[0].shape
	if k.holdsNothing {
		held = nothing
	}
	c.run(k, n.hold(held))
}

func (n *node) hold(s *shape) hold { return hold{node: n, shape: s, device: n.acquire(s)} }

// spread goes round the nodes that have room.
func (c *cluster) spread(k *class) {
	for full := 0; c.canPlace(k) && full < len(c.nodes); {
		c.spreadCursor = (c.spreadCursor + 1) % len(c.nodes)
		if n := c.nodes[c.spreadCursor]; n.room(k.bundles[0].shape) > 0 {
			c.grant(k, n)
			full = 0
		} else {
			full++
		}
	}
}

// load is a node's highest use of CPU or memory. Below one half, nodes count as equally empty.
func (n *node) load() float64 {
	highest := 0.0
	for _, resource := range [...]int{cpu, memory} {
		if total := n.total[resource]; total > 0 {
			highest = max(highest, 1-float64(n.free[resource])/float64(total))
		}
	}
	if highest < 0.5 {
		return 0
	}
	return highest
}

type rankedNode struct {
	load float64
	*node
}

func byLoad(a, b rankedNode) int { return cmp.Or(cmp.Compare(a.load, b.load), cmp.Compare(a.id, b.id)) }

// hybrid is Ray's default policy, for a driver on the head: the head if no node is less loaded, and else one of the least loaded fifth.
func (c *cluster) hybrid(k *class, eligible func(*node) bool) {
	if !c.canPlace(k) {
		return
	}
	needs := k.bundles[0].shape
	var ranking []rankedNode
	for _, n := range c.nodes {
		if n.room(needs) > 0 && eligible(n) {
			ranking = append(ranking, rankedNode{n.load(), n})
		}
	}
	slices.SortFunc(ranking, byLoad)
	for c.canPlace(k) && len(ranking) > 0 {
		i, isHead := slices.BinarySearchFunc(ranking, rankedNode{ranking[0].load, c.head}, byLoad)
		if !isHead {
			i = c.stream.IntN(min(max(1, len(c.nodes)/5), len(ranking)))
		}
		n := ranking[i].node
		c.grant(k, n)
		if n.room(needs) == 0 {
			ranking = slices.Delete(ranking, i, i+1)
		} else if next := (rankedNode{n.load(), n}); next.load != ranking[i].load {
			passed, _ := slices.BinarySearchFunc(ranking[i+1:], next, byLoad)
			copy(ranking[i:], ranking[i+1:i+1+passed])
			ranking[i+passed] = next
		}
	}
}
