package placement

import (
	"maps"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Node is a node as a cache knows it.
type Node struct {
	load
	*view.Node
	// seen has the labels and the spec as of the last change.
	seen *view.Node
	zone *zone
	// index is the place in the order of a search, or unseated; slot is a number that the node keeps for life.
	index, slot int
	gone        bool
	// generation is the cache's at the last change to the node or its pods.
	generation uint64

	pods, nominated []*Pod
	ports           []rules.HostPort
}

// load is what a search reads of hundreds of nodes, and so it lies together.
type load struct {
	// cpu, memory and maxPods are allocatable.
	cpu, memory int64
	// scoredCPU and scoredMemory have a default in place of each missing request.
	scoredCPU, scoredMemory int64
	requested               view.Resources
	podCount, maxPods       int
}

const unseated = -1

// Generation rises with every change to the node, its pods and those that are nominated there.
func (n *Node) Generation() uint64 { return n.generation }

// Slot is a small number that no other node has while this one is known.
func (n *Node) Slot() int { return n.slot }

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
	n := &Node{Node: node, index: unseated, slot: len(c.nodes)}
	if last := len(c.spareSlots) - 1; last >= 0 {
		n.slot, c.spareSlots = c.spareSlots[last], c.spareSlots[:last]
	}
	c.nodes[node], reach(&c.bySlot, n.slot+1)[n.slot] = n, n
	c.added, c.arranged = append(c.added, n), false
	c.see(n)
	for _, pod := range node.Status.Pods {
		c.Sync(pod)
	}
	return n
}

// UpdateNode takes in a change to a known node, and returns the labels and spec that it had before.
func (c *Cache) UpdateNode(n *Node) *view.Node {
	before := n.seen
	for _, p := range n.pods {
		c.count(p, n, -1)
	}
	c.unsee(n)
	c.see(n)
	if !maps.Equal(before.Labels, n.Labels) {
		c.unseat(n)
	}
	for _, p := range n.pods {
		c.count(p, n, +1)
	}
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
	n.gone, c.bySlot[n.slot], c.spareSlots = true, nil, append(c.spareSlots, n.slot)
	delete(c.nodes, n.Node)
	c.unsee(n)
	c.unseat(n)
}

func (c *Cache) see(n *Node) {
	n.seen = &view.Node{Meta: view.Meta{Key: n.Key, Labels: n.Labels}, Spec: n.Spec}
	n.cpu, n.memory, n.maxPods = n.Spec.Allocatable.CPU, n.Spec.Allocatable.Memory, n.Spec.MaxPods
	n.zone = c.zoneNamed(n.Labels[corev1.LabelTopologyZone])
	for _, t := range c.topologies {
		t.enter(n)
	}
	c.offer(n, +1)
}

func (c *Cache) unsee(n *Node) {
	for _, t := range c.topologies {
		t.leave(n)
	}
	c.offer(n, -1)
}

func (c *Cache) offer(n *Node, sign int) {
	c.free.AddTimes(n.seen.Spec.Allocatable, int64(sign))
	c.freeSlots += sign * n.seen.Spec.MaxPods
	c.countImages(n.seen, sign)
	c.epoch++
	c.byHost = nil
	c.touch(n)
	if n.index != unseated {
		c.outdate(n.index, true)
	}
}

func (c *Cache) countImages(node *view.Node, sign int) {
	// The score for an image depends on the share of all nodes that have it.
	if len(c.imageHosts)+len(node.Spec.Images) > 0 {
		clear(c.ratings.borrowers)
	}
	for _, image := range node.Spec.Images {
		for _, name := range image.Names {
			addTo(&c.imageHosts, name, sign)
		}
	}
}
