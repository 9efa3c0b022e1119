package placement

import (
	"slices"

	"github.com/raysim/raysim/internal/rules"
)

// Query asks where one pod may go. It is valid until the next Ask, or a change to a node itself.
type Query struct {
	cache *Cache
	pod   *Pod

	spreads []spreadCheck
	// sought and shunned count the pods that the pod's terms are about; shunning, those whose terms are about it.
	sought, shunned, shunning []*tally
	seeksItself               bool

	// notes and verdicts go by node index. Feasible holds the indexes that the last search found, and scores goes with it.
	notes            []note
	verdicts         []Verdict
	feasible, scores []int32

	places []int32
	floats []float64
	seen   []bool
}

// Ask prepares the filters for a pod that holds no room.
func (c *Cache) Ask(p *Pod) *Query {
	c.Nodes()
	c.census.prune()
	q := &c.query
	q.cache, q.pod = c, p
	q.prepareSpread()
	q.prepareAffinity()
	return q
}

// Relational reports whether the verdicts depend on labels of pods, and not on the pod's shape alone.
func (q *Query) Relational() bool {
	return len(q.spreads)+len(q.sought)+len(q.shunned)+len(q.shunning) > 0
}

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
	nodes, relational := q.cache.order, q.Relational()
	if len(q.verdicts) < len(nodes) {
		q.verdicts, q.feasible = make([]Verdict, 2*len(nodes)), make([]int32, 2*len(nodes))
	}
	notes, verdicts, feasible := q.cache.notesOn(q.pod.Shape), q.verdicts, q.feasible[:cap(q.feasible)]
	for index := start; visited < len(notes) && found < wanted; index, visited = index+1, visited+1 {
		if index >= len(notes) {
			index %= len(notes)
		}
		verdict := notes[index].verdict
		if !notes[index].known {
			verdict = q.takeNote(&notes[index], nodes[index])
		} else if relational && verdict.Fits() {
			verdict = q.checkNeighbours(index)
		}
		if verdict.Fits() {
			feasible[found] = int32(index)
			found++
		} else {
			verdicts[index] = verdict
		}
	}
	q.notes, q.feasible = notes, feasible[:found]
	return found, visited
}

// First is the first node that the last search found.
func (q *Query) First() *Node { return q.cache.order[q.feasible[0]] }

// Verdict is the last search's word on a node, if that search found none.
func (q *Query) Verdict(n *Node) Verdict { return q.verdicts[n.index] }

func (q *Query) takeNote(into *note, n *Node) Verdict {
	// A nominated pod does not stand in its own way, so the verdict on its node is not the shape's.
	*into = note{verdict: q.checkNode(n), known: len(n.nominated) == 0}
	if into.verdict.Fits() {
		q.rate(into, n)
	}
	switch {
	case !into.known:
		return q.Check(n)
	case into.verdict.Fits():
		return q.checkNeighbours(n.index)
	}
	return into.verdict
}

// Check runs every filter on one node. The pod must fit both with and without the pods of no lower priority that are nominated there.
func (q *Query) Check(n *Node) Verdict {
	if q.supposeNominated(n, +1) {
		verdict := q.checkAll(n)
		if q.supposeNominated(n, -1); !verdict.Fits() {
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
	switch {
	case s.named != nil && !s.named.Has(n.Name):
		return Verdict{Reason: NotNamed}
	case rules.CordonBlocks(s.spec.Tolerations, n.Node):
		return Verdict{Reason: Cordoned}
	case len(n.Spec.Taints) > 0 && !s.Tolerates(n.Node):
		return Verdict{Reason: Tainted}
	case !rules.Selects(s.spec, n.Node):
		return Verdict{Reason: NotSelected}
	case conflict(s.ports, n.ports):
		return Verdict{Reason: PortTaken, Fixable: true}
	}
	if lacking, tooSmall := s.lacks(n); lacking != 0 {
		return Verdict{Reason: Insufficient, lacking: lacking, Fixable: !tooSmall || !q.cache.versions.On(smallNodesUnresolvable)}
	}
	return Verdict{}
}

func conflict(wanted, taken []rules.HostPort) bool {
	for _, port := range wanted {
		if slices.ContainsFunc(taken, port.Conflicts) {
			return true
		}
	}
	return false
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
