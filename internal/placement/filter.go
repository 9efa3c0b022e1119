package placement

import (
	"iter"

	corev1 "k8s.io/api/core/v1"
)

// Query asks where one pod may go. It is valid until the next Ask, or a change to a node itself.
type Query struct {
	cache *Cache
	pod   *Pod
	sheet sheet
	// focus has its nominated pods supposed already.
	focus *Node

	spreads []spreadCheck
	// reaching are the terms of other pods that are about this one.
	reaching []*term
	// sought and shunned count the pods that the pod's terms are about; shunning, those whose terms are about it.
	sought, shunned, shunning []*tally
	seeksItself               bool
	// filtering has the tallies of all filters.
	filtering []*tally

	// feasible is what the last search found, in its order.
	feasible []part
	found    int
	// fixable is what the last diagnosis found, by block.
	fixable []part
	scorer
}

// Ask prepares the filters for a pod that holds no room.
func (c *Cache) Ask(p *Pod) *Query {
	c.Nodes()
	c.census.prune(c.pods.Len())
	q := &c.query
	q.cache, q.pod = c, p
	q.prepareSpread()
	q.prepareAffinity()
	return q
}

// Relational reports whether the verdicts depend on labels of pods, and not on the pod's shape alone.
func (q *Query) Relational() bool { return len(q.filtering) > 0 }

// NodesToFind is the number of feasible nodes at which a search stops. A percentage of 0 is the default.
func NodesToFind(nodes, percentage int) int {
	const fewest = 100
	if percentage == 0 {
		percentage = max(5, 50-nodes/125)
	}
	return max(fewest, nodes*percentage/100)
}

// Search goes round the nodes from an index until it has found as many as are wanted.
// It returns how many it found, and how many it looked at.
func (q *Query) Search(start, wanted int) (found, visited int) {
	nodes := len(q.cache.order)
	q.sheet, q.feasible, q.found = q.cache.sheetOf(outlook{family: q.pod.Shape.family}), q.feasible[:0], 0
	start %= max(nodes, 1)
	pinned := q.cache.pinned(q.pod.Shape.family)
	for p := range circuit(start, nodes) {
		if pinned != nil {
			p.nodes = p.only(pinned)
		}
		if p.nodes != 0 {
			p.nodes = q.sift(p)
		}
		if p.nodes == 0 {
			continue
		}
		if q.found+p.nodes.len() > wanted {
			p.nodes = p.nodes.head(wanted - q.found)
		}
		q.feasible, q.found = append(q.feasible, p), q.found+p.nodes.len()
		if q.found == wanted {
			return wanted, (p.lastIndex()-start+nodes)%nodes + 1
		}
	}
	return q.found, nodes
}

// sift keeps the nodes that pass every filter.
func (q *Query) sift(p part) mask {
	page := q.sheet.read(p)
	fit := page.admits(p.nodes, &q.pod.Shape.spec.Requests)
	if !q.Relational() && q.pod.Nominee == nil {
		return fit
	}
	apart := q.apart(p, page, fit)
	fit &^= apart
	for alike := range lotsOf(part{p.block, fit}, q.filtering) {
		fit.put(alike.nodes, q.checkNeighbours(alike.firstIndex()).Fits())
	}
	for index, node := range (part{p.block, apart}).all() {
		fit.put(node, q.Check(q.cache.order[index]).Fits())
	}
	return fit
}

// apart keeps the nodes that must be checked one by one. A nominated pod does not stand in its own way,
// and the tallies count the others only while their node is checked.
func (q *Query) apart(p part, page *page, admitted mask) mask {
	apart := q.nominee(p)
	if q.Relational() {
		apart |= admitted & page.nominated
	}
	return apart
}

// nominee keeps the node where the pod is nominated.
func (q *Query) nominee(p part) mask {
	if q.pod.Nominee == nil {
		return 0
	}
	return p.only(q.pod.Nominee)
}

// only keeps one node, if it is among them.
func (p part) only(n *Node) mask {
	if block, node := locate(n.index); block == p.block {
		return node & p.nodes
	}
	return 0
}

// pinned is the only node that a family's selector can match, or nil. Kueue pins pods so, and each host is then a family of its own.
func (c *Cache) pinned(f *family) *Node {
	host, pins := f.spec.NodeSelector[corev1.LabelHostname]
	if !pins {
		return nil
	}
	if c.byHost == nil {
		c.byHost = map[string][]*Node{}
		for _, n := range c.order {
			name := n.Labels[corev1.LabelHostname]
			c.byHost[name] = append(c.byHost[name], n)
		}
	}
	if nodes := c.byHost[host]; len(nodes) == 1 {
		return nodes[0]
	}
	return nil
}

// lotsOf splits nodes into those that some tallies do not tell apart.
func lotsOf(p part, tallies []*tally) iter.Seq[part] {
	return func(yield func(part) bool) {
		for p.nodes != 0 {
			alike := p
			for _, t := range tallies {
				alike.nodes = t.likeFirst(alike)
			}
			p.nodes &^= alike.nodes
			if !yield(alike) {
				return
			}
		}
	}
}

// First is the first node that the last search found.
func (q *Query) First() *Node { return q.cache.order[q.feasible[0].firstIndex()] }

// Feasible lists the nodes that the last search found.
func (q *Query) Feasible(yield func(*Node) bool) {
	for _, p := range q.feasible {
		for index := range p.all() {
			if !yield(q.cache.order[index]) {
				return
			}
		}
	}
}

// Check runs every filter on one node. The pod must fit both with and without the pods of no lower priority that are nominated there.
func (q *Query) Check(n *Node) Verdict {
	if n != q.focus && q.supposeNominated(n, +1) {
		verdict := q.checkAll(n)
		q.supposeNominated(n, -1)
		if !verdict.Fits() {
			return verdict
		}
	}
	return q.checkAll(n)
}

func (q *Query) supposeNominated(n *Node, sign int) (supposed bool) {
	for _, p := range n.nominated {
		if p != q.pod && p.Shape.priority >= q.pod.Shape.priority {
			q.cache.weigh(p, n, sign)
			supposed = true
		}
	}
	return supposed
}

// Focus makes many checks of one node cheaper. Unfocus must follow before anything is done but Check, Lift and PutBack.
func (q *Query) Focus(n *Node) {
	// Only affinity can let a pod fit with more pods where it does not with fewer.
	if !q.Relational() {
		q.focus = n
		q.supposeNominated(n, +1)
	}
}

// Unfocus undoes Focus.
func (q *Query) Unfocus() {
	if q.focus != nil {
		q.supposeNominated(q.focus, -1)
		q.focus = nil
	}
}

// Lift makes Check suppose that a pod has left its node. PutBack must follow before anything else is done with the cache.
func (q *Query) Lift(p *Pod) { q.cache.weigh(p, p.Node, -1) }

// PutBack undoes Lift.
func (q *Query) PutBack(p *Pod) { q.cache.weigh(p, p.Node, +1) }

func (q *Query) checkAll(n *Node) Verdict {
	if verdict := q.checkNode(n); !verdict.Fits() {
		return verdict
	}
	return q.checkNeighbours(n.index)
}

func (q *Query) checkNeighbours(index int) Verdict {
	if verdict := q.checkSpread(index); !verdict.Fits() {
		return verdict
	}
	return q.checkAffinity(index)
}

// checkNode runs the filters that look at one node alone.
func (q *Query) checkNode(n *Node) Verdict {
	s := q.pod.Shape
	if reason := s.bar(n.Node); reason != 0 {
		return Verdict{Reason: reason}
	}
	if conflict(s.ports, n.ports) {
		return Verdict{Reason: PortTaken, Fixable: true}
	}
	if lacking, tooSmall := s.lacks(n); lacking != 0 {
		return Verdict{Reason: Insufficient, lacking: lacking, Fixable: !tooSmall || !q.cache.smallNodesUnresolvable}
	}
	return Verdict{}
}

// lacks says what a node has too little of, and whether it would have even if it were empty.
func (s *Shape) lacks(n *Node) (lacking shortage, tooSmall bool) {
	need := func(bit shortage, request, allocatable, requested int64) {
		if request > 0 && request > allocatable-requested {
			lacking |= bit
			tooSmall = tooSmall || request > allocatable
		}
	}
	requests, allocatable := &s.spec.Requests, &n.Spec.Allocatable
	if n.podCount >= n.Spec.MaxPods {
		lacking = lacksSlot
	}
	need(lacksCPU, requests.CPU, allocatable.CPU, n.requested.CPU)
	need(lacksMemory, requests.Memory, allocatable.Memory, n.requested.Memory)
	for i, other := range requests.Others {
		need(lacksOther(i), other.Value, allocatable.Get(other.Name), n.requested.Get(other.Name))
	}
	return lacking, tooSmall
}
