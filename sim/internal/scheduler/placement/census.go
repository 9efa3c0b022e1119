package placement

import (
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

	// topology is nil while the tally is not kept.
	*topology
	counts   []int32
	total    int
	lastUsed uint64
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
	domain := t.domainOf[n.index]
	if domain == 0 || !t.accepts(p) || t.admits != nil && !t.admits(n) {
		return
	}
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

// census keeps the tallies that are in use, and what makes starting one cheap.
type census struct {
	tallies []*tally
	uses    uint64
	// byLabel finds the pods that hold room by key and value, for the keys that selectors have used.
	byLabel map[string]map[string]map[*Pod]struct{}
	// borne lists the shapes with bearers, whose terms reach other pods.
	borne []*Shape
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
			c.borne = without(c.borne, shape)
		}
		return
	}
	if shape.bearers[p] = struct{}{}; len(shape.bearers) == 1 {
		c.borne = append(c.borne, shape)
	}
}

func (c *census) forget() {
	for _, t := range c.tallies {
		t.topology, t.counts = nil, nil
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
		t.topology, t.counts = nil, nil
		return true
	})
}

// keep makes a tally's counts true from now on.
func (c *Cache) keep(t *tally) *tally {
	c.census.uses++
	t.lastUsed = c.census.uses
	if t.topology != nil {
		return t
	}
	t.topology = c.topologyOf(t.topologyKey)
	t.counts, t.total = make([]int32, t.size), 0
	if t.wantsLevels {
		t.least, t.domains = 0, c.domainsOf(t)
		t.levels = []int{t.domains}
	}
	// Sums do not depend on the order of a map.
	for p := range c.candidates(t) {
		if p.Node != nil {
			t.add(p, p.Node, +1)
		}
	}
	c.census.tallies = append(c.census.tallies, t)
	return t
}

func (c *Cache) domainsOf(t *tally) int {
	domains, seen := 0, make([]bool, t.size)
	for i, n := range c.order {
		if domain := t.domainOf[i]; domain != 0 && !seen[domain] && t.admits(n) {
			seen[domain] = true
			domains++
		}
	}
	return domains
}

func (c *Cache) candidates(t *tally) func(func(*Pod) bool) {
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
