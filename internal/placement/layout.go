package placement

import "slices"

// layout is the order of the nodes and whatever is indexed by it. It is worked out again only when it is next needed.
type layout struct {
	added, order, bySlot []*Node
	arranged             bool
	spareSlots           []int
	zones                map[string]*zone
	// epoch rises with each change to a node itself; moves, whenever one leaves its index.
	epoch, moves uint64
	topologies   []*topology
	// imageHosts counts the nodes that report each image.
	imageHosts map[string]int
}

// zone lists its nodes while they are being arranged.
type zone struct{ nodes []*Node }

func (l *layout) zoneNamed(name string) *zone {
	if l.zones == nil {
		l.zones = map[string]*zone{}
	}
	if l.zones[name] == nil {
		l.zones[name] = &zone{}
	}
	return l.zones[name]
}

func (l *layout) blocks() int { return (len(l.order) + blockSize - 1) / blockSize }

func (l *layout) unseat(n *Node) {
	if n.index != unseated {
		n.index = unseated
		l.moves++
	}
	l.arranged = false
}

// Nodes lists the nodes in the order of a search, which takes one from each zone in turn.
func (c *Cache) Nodes() []*Node {
	if !c.arranged {
		c.arrange()
	}
	return c.order
}

func (c *Cache) arrange() {
	c.added = slices.DeleteFunc(c.added, func(n *Node) bool { return n.gone })
	clear(c.order)
	c.order = interleaveZones(c.order[:0], c.added)
	for i, n := range c.order {
		if n.index == i {
			continue
		}
		c.unseat(n)
		n.index = i
		c.outdate(i, true)
		for _, t := range c.topologies {
			t.seat(n)
		}
	}
	c.arranged = true
}

func interleaveZones(order, nodes []*Node) []*Node {
	if !slices.ContainsFunc(nodes, func(n *Node) bool { return n.zone != nodes[0].zone }) {
		return append(order, nodes...)
	}
	var zones []*zone
	for _, n := range nodes {
		if len(n.zone.nodes) == 0 {
			zones = append(zones, n.zone)
		}
		n.zone.nodes = append(n.zone.nodes, n)
	}
	for turn := 0; len(zones) > 0; turn++ {
		left := zones[:0]
		for _, z := range zones {
			order, z.nodes[turn] = append(order, z.nodes[turn]), nil
			if len(z.nodes) > turn+1 {
				left = append(left, z)
			} else {
				z.nodes = z.nodes[:0]
			}
		}
		zones = left
	}
	return order
}
