package placement

import corev1 "k8s.io/api/core/v1"

// topology numbers the values of one node label. Domain 0 has the nodes without it.
type topology struct {
	key     string
	numbers map[string]int32
	domains []domain
	spare   []int32
	// crowded counts the domains, other than 0, with several nodes.
	crowded int

	// bySlot is always up to date; the rest is once the nodes are arranged.
	bySlot, byIndex []int32
	blocks          []digits
	labelled        []mask
}

type domain struct {
	value string
	nodes int
	// slots is the exclusive or of its nodes' slots, and so the slot of a node that is alone in it.
	slots int
}

func (c *Cache) topologyOf(key string) *topology {
	for _, t := range c.topologies {
		if t.key == key {
			return t
		}
	}
	t := &topology{key: key, numbers: map[string]int32{}, domains: make([]domain, 1)}
	for _, n := range c.Nodes() {
		t.enter(n)
		t.seat(n)
	}
	c.topologies = append(c.topologies, t)
	return t
}

// ofHosts reports whether each domain is a node, and the scores take it to be.
func (t *topology) ofHosts() bool { return t.key == corev1.LabelHostname && t.crowded == 0 }

func (t *topology) enter(n *Node) {
	value, labelled := n.seen.Labels[t.key]
	var number int32
	if labelled {
		number = t.numberOf(value)
	}
	reach(&t.bySlot, n.slot+1)[n.slot] = number
	t.domains[number].nodes++
	t.domains[number].slots ^= n.slot
	if labelled && t.domains[number].nodes == 2 {
		t.crowded++
	}
}

func (t *topology) numberOf(value string) int32 {
	number, known := t.numbers[value]
	switch last := len(t.spare) - 1; {
	case known:
		return number
	case last >= 0:
		number, t.spare = t.spare[last], t.spare[:last]
	default:
		number, t.domains = int32(len(t.domains)), append(t.domains, domain{})
	}
	t.numbers[value], t.domains[number].value = number, value
	return number
}

func (t *topology) leave(n *Node) {
	number := t.bySlot[n.slot]
	d := &t.domains[number]
	d.nodes, d.slots = d.nodes-1, d.slots^n.slot
	switch {
	case number == 0:
	case d.nodes == 0:
		delete(t.numbers, d.value)
		t.spare = append(t.spare, number)
	case d.nodes == 1:
		t.crowded--
	}
}

// seat follows a node to its index.
func (t *topology) seat(n *Node) {
	number := t.bySlot[n.slot]
	block, node := locate(n.index)
	reach(&t.byIndex, n.index+1)[n.index] = number
	reach(&t.blocks, block+1)[block].set(node, uint32(number))
	reach(&t.labelled, block+1)[block].put(node, number != 0)
}
