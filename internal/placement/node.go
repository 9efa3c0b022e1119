package placement

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Node is a node as a cache knows it.
type Node struct {
	*view.Node
	// seen is the node at the last change, for telling what the next one is.
	seen nodeFacts
	// index is the place in the order of a search; slot is a number that the node keeps for life.
	index, slot int
	gone        bool

	pods, nominated []*Pod
	podCount        int
	requested       view.Resources
	// scoredCPU and scoredMemory have a default in place of each missing request.
	scoredCPU, scoredMemory int64
	ports                   []rules.HostPort
}

type nodeFacts struct {
	spec   view.NodeSpec
	labels map[string]string
	zone   string
}

// Pods lists the pods that hold room on the node.
func (n *Node) Pods() []*Pod { return n.pods }

// Nominated lists the pods that room is being made for.
func (n *Node) Nominated() []*Pod { return n.nominated }

// Requested is the sum of the requests of its pods.
func (n *Node) Requested() view.Resources { return n.requested }

func (n *Node) weigh(shape *Shape, sign int) {
	n.podCount += sign
	n.requested.AddTimes(shape.spec.Requests, int64(sign))
	n.scoredCPU += int64(sign) * shape.scoredCPU
	n.scoredMemory += int64(sign) * shape.scoredMemory
	for _, port := range shape.ports {
		if sign > 0 {
			n.ports = append(n.ports, port)
		} else {
			n.ports = without(n.ports, port)
		}
	}
}

// layout is the order of the nodes and whatever is indexed by it. It is worked out again only when it is next needed.
type layout struct {
	added, order []*Node
	arranged     bool
	spareSlots   []int
	// epoch rises with each change to a node itself.
	epoch      uint64
	topologies map[string]*topology
	// imageHosts counts the nodes that report each image.
	imageHosts map[string]int
}

// Node returns what the cache has of a node, or nil.
func (c *Cache) Node(node *view.Node) *Node { return c.nodes[node] }

// SyncNode takes in a node that came, went, or had its spec or labels changed.
func (c *Cache) SyncNode(node *view.Node, specChanged bool) {
	switch n := c.nodes[node]; {
	case n == nil:
		c.AddNode(node)
	case node.Gone:
		c.RemoveNode(n)
	case specChanged:
		c.UpdateNode(n)
	}
}

// AddNode takes in a new node. It need not be in the state.
func (c *Cache) AddNode(node *view.Node) *Node {
	n := &Node{Node: node, slot: len(c.nodes)}
	if last := len(c.spareSlots) - 1; last >= 0 {
		n.slot, c.spareSlots = c.spareSlots[last], c.spareSlots[:last]
	}
	c.nodes[node] = n
	c.added = append(c.added, n)
	c.see(n)
	for _, pod := range node.Status.Pods {
		c.Sync(pod)
	}
	return n
}

// UpdateNode takes in a change to a known node, and returns the labels and spec that it had before.
func (c *Cache) UpdateNode(n *Node) *view.Node {
	before := &view.Node{Meta: view.Meta{Key: n.Key, Labels: n.seen.labels}, Spec: n.seen.spec}
	c.offer(n.seen.spec, -1)
	c.see(n)
	return before
}

// RemoveNode forgets a known node, and the room that pods held there.
func (c *Cache) RemoveNode(n *Node) {
	for len(n.pods) > 0 {
		c.Release(n.pods[len(n.pods)-1])
	}
	for len(n.nominated) > 0 {
		c.Nominate(n.nominated[0], nil)
	}
	n.gone, c.spareSlots = true, append(c.spareSlots, n.slot)
	delete(c.nodes, n.Node)
	c.offer(n.seen.spec, -1)
	c.rearrange()
}

func (c *Cache) see(n *Node) {
	n.seen = nodeFacts{spec: n.Spec, labels: n.Labels, zone: n.Labels[corev1.LabelTopologyZone]}
	c.offer(n.Spec, +1)
	c.rearrange()
}

func (c *Cache) offer(spec view.NodeSpec, sign int) {
	c.free.AddTimes(spec.Allocatable, int64(sign))
	c.freeSlots += sign * spec.MaxPods
}

func (c *Cache) rearrange() {
	c.generation++
	c.epoch++
	c.arranged = false
	for _, t := range c.census.tallies {
		t.topology = nil
	}
}

// Nodes lists the nodes in the order of a search, which takes one from each zone in turn.
func (c *Cache) Nodes() []*Node {
	if c.arranged {
		return c.order
	}
	c.arranged, c.topologies, c.imageHosts = true, nil, nil
	c.added = slices.DeleteFunc(c.added, func(n *Node) bool { return n.gone })
	c.order = interleaveZones(c.order[:0], c.added)
	for i, n := range c.order {
		n.index = i
		c.countImages(n)
	}
	return c.order
}

func interleaveZones(order, nodes []*Node) []*Node {
	if !slices.ContainsFunc(nodes, func(n *Node) bool { return n.seen.zone != nodes[0].seen.zone }) {
		return append(order, nodes...)
	}
	var zones [][]*Node
	numbers := map[string]int{}
	for _, n := range nodes {
		if _, known := numbers[n.seen.zone]; !known {
			numbers[n.seen.zone], zones = len(zones), append(zones, nil)
		}
		zone := &zones[numbers[n.seen.zone]]
		*zone = append(*zone, n)
	}
	for turn := 0; len(zones) > 0; turn++ {
		for _, zone := range zones {
			order = append(order, zone[turn])
		}
		zones = slices.DeleteFunc(zones, func(zone []*Node) bool { return len(zone) == turn+1 })
	}
	return order
}

func (c *Cache) countImages(n *Node) {
	for _, image := range n.Spec.Images {
		for _, name := range image.Names {
			if c.imageHosts == nil {
				c.imageHosts = map[string]int{}
			}
			c.imageHosts[name]++
		}
	}
}

// topology numbers the values of one node label.
type topology struct {
	// domainOf goes by a node's index. It is 0 for a node without the label.
	domainOf []int32
	// size includes domain 0; inUse does so only if some node is in it.
	size, inUse int
}

func (c *Cache) topologyOf(key string) *topology {
	nodes := c.Nodes()
	if t := c.topologies[key]; t != nil {
		return t
	}
	t := &topology{domainOf: make([]int32, len(nodes)), size: 1}
	numbers := map[string]int32{}
	for i, n := range nodes {
		if value, has := n.Labels[key]; has {
			if numbers[value] == 0 {
				numbers[value] = int32(t.size)
				t.size++
			}
			t.domainOf[i] = numbers[value]
		}
	}
	if t.inUse = t.size; !slices.Contains(t.domainOf, 0) {
		t.inUse--
	}
	if c.topologies == nil {
		c.topologies = map[string]*topology{}
	}
	c.topologies[key] = t
	return t
}
