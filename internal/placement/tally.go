package placement

import (
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/view"
)

// tally counts some of the pods in each domain of a topology. Where the real scheduler counts
// all pods anew at every attempt, a tally follows their coming and going for as long as it is in use.
type tally struct {
	owner       *relations
	topologyKey string
	accepts     func(*Pod) bool
	// admits, if set, says which nodes take part.
	admits func(*view.Node) bool
	// The accepted pods are all among those that the selector matches or, if it is nil, among the owner's bearers.
	selector labels.Selector
	// wantsLevels is set for a hard spread.
	wantsLevels bool
	// dropped, if set, is called when the census no longer keeps it.
	dropped func()

	sums
}

// sums are zero unless the census keeps the tally.
type sums struct {
	*topology
	// accepted includes the pods on nodes that take no part.
	accepted int
	// counts goes by domain, and holds no zeros.
	counts map[int32]int
	// levels says how many domains have each count but 0. None has one below floor.
	levels []int
	floor  int
	// byHost has the counts again, where each domain is a node. It holds if it was laid out after so many moves of nodes.
	byHost  []digits
	laidOut bool
	moves   uint64
}

// at is the count in the domain of the node with an index, and whether that node has the topology's label.
func (t *tally) at(index int) (count int, labelled bool) {
	domain := t.byIndex[index]
	if !t.laidOut {
		return t.counts[domain], domain != 0
	}
	block, node := locate(index)
	return int(t.byHost[block].at(node)), domain != 0
}

// likeFirst keeps the nodes that the tally does not tell from the first of them.
func (t *tally) likeFirst(p part) mask {
	if !t.laidOut {
		return t.blocks[p.block].likeFirst(p.nodes)
	}
	return t.byHost[p.block].likeFirst(digits(t.labelled[p.block : p.block+1]).likeFirst(p.nodes))
}

// leastCount is the least in the domains that have any pod.
func (t *tally) leastCount() int {
	for t.floor < len(t.levels) && t.levels[t.floor] == 0 {
		t.floor++
	}
	return t.floor
}

func (t *tally) add(p *Pod, n *Node, sign int) {
	if !t.accepts(p) {
		return
	}
	t.accepted += sign
	domain := t.bySlot[n.slot]
	if domain == 0 || t.admits != nil && !t.admits(n.seen) {
		return
	}
	count := addTo(&t.counts, domain, sign)
	t.laidOut = t.laidOut && n.index != unseated && t.ofHosts()
	if t.laidOut {
		t.layOut(n, count)
	}
	if t.wantsLevels {
		t.level(count-sign, -1)
		t.level(count, +1)
	}
}

func (t *tally) level(count, sign int) {
	if count > 0 {
		reach(&t.levels, count+1)[count] += sign
		t.floor = min(t.floor, count)
	}
}

func (t *tally) layOut(n *Node, count int) {
	block, node := locate(n.index)
	reach(&t.byHost, block+1)[block].set(node, uint32(count))
}

// follow brings byHost in line with the order of the nodes.
func (t *tally) follow(l *layout) {
	current := t.laidOut && t.moves == l.moves
	t.laidOut, t.moves = t.ofHosts(), l.moves
	if !t.laidOut {
		return
	}
	reach(&t.byHost, l.blocks())
	if current {
		return
	}
	for _, counts := range t.byHost {
		clear(counts)
	}
	for domain, count := range t.counts {
		t.layOut(l.bySlot[t.domains[domain].slots], count)
	}
}
