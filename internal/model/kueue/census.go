package kueue

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// census is what fillInCounts finds for one kind of pod. It is kept, and counts again only the leaves that have been touched.
type census struct {
	subject
	// of is by the index of a domain, and excluded counts the leaves by why no pod fits them.
	of       []counts
	excluded map[string]int
	stale    []*domain
}

// subject is all that a census depends on, but for the domains.
type subject struct {
	pod                   *view.PodSpec
	each                  view.Resources
	within                []string
	sliceLevel, sliceSize int
	// empty leaves out what other workloads were assigned.
	empty bool
}

func (s *subject) equal(o *subject) bool {
	return s.pod == o.pod && s.sliceLevel == o.sliceLevel && s.sliceSize == o.sliceSize && s.empty == o.empty && slices.Equal(s.within, o.within) &&
		s.each.CPU == o.each.CPU && s.each.Memory == o.each.Memory && slices.Equal(s.each.Others, o.each.Others)
}

// counts are how many pods and slices fit a domain.
type counts struct {
	pods, slices int
	exclusion    string
	stale        bool
}

func (t *domains) censusOf(s subject) *census {
	const mostKept = 16
	var c *census
	if i := slices.IndexFunc(t.censuses, func(c *census) bool { return c.equal(&s) }); i >= 0 {
		c = t.censuses[i]
		t.censuses = slices.Delete(t.censuses, i, i+1)
	} else {
		c = &census{subject: s, of: make([]counts, t.count), excluded: map[string]int{}, stale: slices.Clone(t.perLevel[len(t.perLevel)-1])}
	}
	t.censuses = slices.Insert(t.censuses[:min(len(t.censuses), mostKept-1)], 0, c)
	for _, leaf := range c.stale {
		c.recount(leaf, t.byHost())
	}
	c.stale = c.stale[:0]
	return c
}

func (c *census) recount(leaf *domain, byHost bool) {
	was := &c.of[leaf.index]
	pods, exclusion := c.countIn(leaf, byHost)
	c.exclude(was.exclusion, -1)
	c.exclude(exclusion, +1)
	was.exclusion, was.stale = exclusion, false
	morePods, moreSlices := pods-was.pods, 0
	for d := leaf; d != nil; d = d.parent {
		of := &c.of[d.index]
		of.pods += morePods
		if len(d.values)-1 == c.sliceLevel {
			moreSlices = of.pods/c.sliceSize - of.slices
		}
		of.slices += moreSlices
	}
}

func (c *census) exclude(why string, leaves int) {
	if why == "" {
		return
	}
	c.excluded[why] += leaves
	if c.excluded[why] == 0 {
		delete(c.excluded, why)
	}
}

// countIn returns how many pods fit a leaf, or why none does.
func (c *census) countIn(leaf *domain, byHost bool) (pods int, exclusion string) {
	if why := c.mismatch(leaf, byHost); why != "" {
		return 0, why
	}
	free, taken := leaf.offered(), leaf.assigned
	if c.empty {
		taken = leaf.supposed
	}
	free.AddTimes(taken, -1)
	count := free.Get(corev1.ResourcePods)
	for name, amount := range c.each.All() {
		if free.Get(name) < amount {
			return 0, `resource "` + string(name) + `"`
		}
		if amount > 0 {
			count = min(count, free.Get(name)/amount)
		}
	}
	return int(max(count, 0)), ""
}

func (c *census) mismatch(leaf *domain, byHost bool) string {
	if node := leaf.nodes[len(leaf.nodes)-1]; byHost {
		taint, blocked := rules.BlockingTaint(c.pod.Tolerations, node.Spec.Taints)
		switch selected := rules.Selects(c.pod, node); {
		case blocked:
			return `taint "` + taint.ToString() + `"`
		case !selected && c.pod.Affinity != nil:
			return "affinity"
		case !selected:
			return "nodeSelector"
		}
	}
	if !slices.Equal(leaf.values[:len(c.within)], c.within) {
		return "topologyDomain"
	}
	return ""
}
