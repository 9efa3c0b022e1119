package placement

import (
	"iter"
	"maps"
	"slices"
)

// census keeps the tallies that are in use, and what makes starting one cheap.
type census struct {
	tallies []*tally
	// selecting has the tallies with a selector; borne, the terms with bearers, which reach other pods.
	selecting selectorIndex[*tally]
	borne     selectorIndex[*term]
	// byLabel finds the pods that hold room by key and value, for the keys that selectors have used.
	byLabel map[string]map[string]map[*Pod]struct{}
	// pruned is how many tallies the last pruning left.
	pruned int
}

func (c *Cache) count(p *Pod, n *Node, sign int) {
	if len(c.census.tallies) == 0 {
		return
	}
	for t := range c.census.selecting.near(p.labels) {
		t.add(p, n, sign)
	}
	for _, t := range p.Shape.terms {
		if t.bearers.topology != nil {
			t.bearers.add(p, n, sign)
		}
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
	r := p.Shape.relations
	if len(r.terms) == 0 {
		return
	}
	before := len(r.bearers)
	if sign > 0 {
		r.bearers[p] = struct{}{}
	} else {
		delete(r.bearers, p)
	}
	for _, t := range r.terms {
		switch {
		case before == 0 && len(r.bearers) > 0:
			c.borne.add(t, t.targets.selector)
		case before > 0 && len(r.bearers) == 0:
			c.borne.remove(t, t.targets.selector)
		}
	}
}

func (c *census) dropIf(needless func(*tally) bool) {
	c.tallies = slices.DeleteFunc(c.tallies, func(t *tally) bool {
		if !needless(t) {
			return false
		}
		t.sums = sums{}
		if t.selector != nil {
			c.selecting.remove(t, t.selector)
		}
		if t.dropped != nil {
			t.dropped()
		}
		return true
	})
}

// prune stops the tallies that serve no pod or count none, each time that there are twice as many.
// Where many of them count the same pods, all are stopped, so that they take no more memory than the pods do.
func (c *census) prune(pods int) {
	const fewest, countsForEachPod = 64, 16
	if len(c.tallies) < max(fewest, 2*c.pruned) {
		return
	}
	counts := 0
	for _, t := range c.tallies {
		counts += len(t.counts)
	}
	c.dropIf(func(t *tally) bool { return t.owner.unused() || t.accepted == 0 || counts > countsForEachPod*pods })
	c.pruned = len(c.tallies)
}

// keep makes a tally's counts true from now on.
func (c *Cache) keep(t *tally) *tally {
	if t.topology == nil {
		t.topology, c.census.tallies = c.topologyOf(t.topologyKey), append(c.census.tallies, t)
		if t.selector != nil {
			c.census.selecting.add(t, t.selector)
		}
		// Sums do not depend on the order of a map.
		for p := range c.candidates(t) {
			if p.Node != nil {
				t.add(p, p.Node, +1)
			}
		}
	}
	t.follow(&c.layout)
	return t
}

func (c *Cache) candidates(t *tally) iter.Seq[*Pod] {
	if t.selector == nil {
		return maps.Keys(t.owner.bearers)
	}
	if _, selects := t.selector.Requirements(); !selects {
		return slices.Values([]*Pod{})
	}
	// The first few tallies cost less than an index of all pods would.
	const few = 4
	candidates, fewest := c.held, c.pods.Len()
	if len(c.census.tallies) <= few && len(c.census.byLabel) == 0 {
		return candidates
	}
	for _, l := range demanded(t.selector) {
		if pods := c.labelled(l.key)[l.value]; len(pods) < fewest {
			candidates, fewest = maps.Keys(pods), len(pods)
		}
	}
	return candidates
}

// held lists the pods that hold room.
func (c *Cache) held(yield func(*Pod) bool) {
	for _, n := range c.order {
		for _, p := range n.pods {
			if !yield(p) {
				return
			}
		}
	}
}

func (c *Cache) labelled(key string) map[string]map[*Pod]struct{} {
	if byValue := c.census.byLabel[key]; byValue != nil {
		return byValue
	}
	byValue := map[string]map[*Pod]struct{}{}
	for p := range c.held {
		file(byValue, key, p, +1)
	}
	if c.census.byLabel == nil {
		c.census.byLabel = map[string]map[string]map[*Pod]struct{}{}
	}
	c.census.byLabel[key] = byValue
	return byValue
}
