package placement

import (
	"iter"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
)

// tally counts some of the pods in each domain of a topology. Where the real scheduler counts
// all pods anew at every attempt, a tally follows their coming and going for as long as it is in use.
type tally struct {
	topologyKey string
	accepts     func(*Pod) bool
	// admits, if set, says which nodes take part.
	admits func(*Node) bool
	// The accepted pods are all among the bearers of a shape, or else among those that a selector matches.
	bearersOf *Shape
	selector  labels.Selector

	// bySlot counts the accepted pods on each node. It outlasts a change to the nodes, which the sums by domain do not.
	kept     bool
	bySlot   []int32
	lastUsed uint64

	// topology is nil while the sums by domain are out of date.
	*topology
	counts []int32
	total  int
	// levels says how many of the domains that take part have each count. Only a hard spread needs it.
	wantsLevels    bool
	levels         []int
	least, domains int
}

// at is the count in the domain of the node with an index, and whether that node has the topology's label.
func (t *tally) at(index int) (count int, labelled bool) {
	domain := t.domainOf[index]
	return int(t.counts[domain]), domain != 0
}

func (t *tally) add(p *Pod, n *Node, sign int) {
	if !t.accepts(p) {
		return
	}
	if missing := n.slot + 1 - len(t.bySlot); missing > 0 {
		t.bySlot = append(t.bySlot, make([]int32, missing)...)
	}
	if t.bySlot[n.slot] += int32(sign); t.topology == nil || !t.covers(n) {
		return
	}
	domain := t.domainOf[n.index]
	before := int(t.counts[domain])
	t.counts[domain] += int32(sign)
	t.total += sign
	if !t.wantsLevels {
		return
	}
	after := before + sign
	if after == len(t.levels) {
		t.levels = append(t.levels, 0)
	}
	t.levels[before]--
	t.levels[after]++
	if after < t.least || t.levels[t.least] == 0 {
		t.least = after
	}
}

func (t *tally) covers(n *Node) bool {
	return t.domainOf[n.index] != 0 && (t.admits == nil || t.admits(n))
}

// sum works out the counts by domain afresh.
func (t *tally) sum(over *topology, nodes []*Node) {
	t.topology, t.counts, t.total = over, make([]int32, over.size), 0
	covered := make([]bool, over.size)
	for i, n := range nodes {
		if !t.covers(n) {
			continue
		}
		if covered[t.domainOf[i]] = true; n.slot < len(t.bySlot) {
			t.counts[t.domainOf[i]] += t.bySlot[n.slot]
			t.total += int(t.bySlot[n.slot])
		}
	}
	if !t.wantsLevels {
		return
	}
	t.levels, t.domains = make([]int, slices.Max(t.counts)+1), 0
	for domain, count := range t.counts {
		if covered[domain] {
			t.levels[count]++
			t.domains++
		}
	}
	t.least = max(0, slices.IndexFunc(t.levels, func(domains int) bool { return domains > 0 }))
}

func (t *tally) drop() { t.kept, t.bySlot, t.topology, t.counts = false, nil, nil, nil }

// census keeps the tallies that are in use, and what makes starting one cheap.
type census struct {
	tallies []*tally
	uses    uint64
	// byLabel finds the pods that hold room by key and value, for the keys that selectors have used.
	byLabel map[string]map[string]map[*Pod]struct{}
	// affinityHolders lists the shapes with bearers, whose terms reach other pods.
	affinityHolders []*Shape
}

func (c *census) count(p *Pod, n *Node, sign int) {
	for _, t := range c.tallies {
		t.add(p, n, sign)
	}
}

func (c *census) enrol(p *Pod, sign int) {
	c.bear(p, sign)
	if len(c.byLabel) == 0 {
		return
	}
	for key, byValue := range c.byLabel {
		file(byValue, key, p, sign)
	}
}

func file(byValue map[string]map[*Pod]struct{}, key string, p *Pod, sign int) {
	value, has := p.labels[key]
	switch pods := byValue[value]; {
	case !has:
	case sign < 0 && len(pods) == 1:
		delete(byValue, value)
	case sign < 0:
		delete(pods, p)
	case pods == nil:
		byValue[value] = map[*Pod]struct{}{p: {}}
	default:
		pods[p] = struct{}{}
	}
}

func (c *census) bear(p *Pod, sign int) {
	shape := p.Shape
	if len(shape.terms) == 0 {
		return
	}
	if sign < 0 {
		if delete(shape.bearers, p); len(shape.bearers) == 0 {
			c.affinityHolders = without(c.affinityHolders, shape)
		}
		return
	}
	if shape.bearers[p] = struct{}{}; len(shape.bearers) == 1 {
		c.affinityHolders = append(c.affinityHolders, shape)
	}
}

func (c *census) forget() {
	for _, t := range c.tallies {
		t.drop()
	}
	c.tallies = nil
}

// prune stops the tallies that have not been used of late, since each one costs a little for every pod.
func (c *census) prune() {
	const kept = 32
	if len(c.tallies) <= 2*kept {
		return
	}
	c.tallies = slices.DeleteFunc(c.tallies, func(t *tally) bool {
		if t.lastUsed+kept >= c.uses {
			return false
		}
		t.drop()
		return true
	})
}

// keep makes a tally's counts true from now on.
func (c *Cache) keep(t *tally) *tally {
	c.census.uses++
	t.lastUsed = c.census.uses
	if !t.kept {
		t.kept, c.census.tallies = true, append(c.census.tallies, t)
		// Sums do not depend on the order of a map.
		for p := range c.candidates(t) {
			if p.Node != nil {
				t.add(p, p.Node, +1)
			}
		}
	}
	if t.topology == nil {
		t.sum(c.topologyOf(t.topologyKey), c.order)
	}
	return t
}

func (c *Cache) candidates(t *tally) iter.Seq[*Pod] {
	if t.bearersOf != nil {
		return maps.Keys(t.bearersOf.bearers)
	}
	requirements, selects := t.selector.Requirements()
	if !selects {
		return slices.Values([]*Pod{})
	}
	candidates, fewest := maps.Values(c.pods), len(c.pods)
	for _, r := range requirements {
		values := r.ValuesUnsorted()
		if len(values) != 1 || r.Operator() != selection.Equals && r.Operator() != selection.In {
			continue
		}
		if pods := c.labelled(r.Key())[values[0]]; len(pods) < fewest {
			candidates, fewest = maps.Keys(pods), len(pods)
		}
	}
	return candidates
}

func (c *Cache) labelled(key string) map[string]map[*Pod]struct{} {
	if byValue := c.census.byLabel[key]; byValue != nil {
		return byValue
	}
	byValue := map[string]map[*Pod]struct{}{}
	for _, n := range c.order {
		for _, p := range n.pods {
			file(byValue, key, p, +1)
		}
	}
	if c.census.byLabel == nil {
		c.census.byLabel = map[string]map[string]map[*Pod]struct{}{}
	}
	c.census.byLabel[key] = byValue
	return byValue
}
