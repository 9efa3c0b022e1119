package placement

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"

	"github.com/raysim/raysim/internal/view"
)

// writtenTerm is a pod affinity or anti-affinity term.
type writtenTerm struct {
	corev1.PodAffinityTerm
	required bool
	// weight is below zero for anti-affinity. That of a required term is 1 or -1.
	weight int32
}

func writtenTerms(affinity *corev1.Affinity) []writtenTerm {
	if affinity == nil {
		return nil
	}
	var terms []writtenTerm
	add := func(sign int32, required []corev1.PodAffinityTerm, preferred []corev1.WeightedPodAffinityTerm) {
		for _, t := range required {
			terms = append(terms, writtenTerm{t, true, sign})
		}
		for _, t := range preferred {
			terms = append(terms, writtenTerm{t.PodAffinityTerm, false, sign * t.Weight})
		}
	}
	if a := affinity.PodAffinity; a != nil {
		add(+1, a.RequiredDuringSchedulingIgnoredDuringExecution, a.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	if a := affinity.PodAntiAffinity; a != nil {
		add(-1, a.RequiredDuringSchedulingIgnoredDuringExecution, a.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	return terms
}

// term works both ways: on the pod that has it, and on later pods that it matches.
type term struct {
	required bool
	weight   int32
	matches  func(*Pod) bool
	// targets counts the pods that the term is about, and bearers those that have it.
	targets, bearers tally
}

func (t *term) attracts() bool { return t.required && t.weight > 0 }
func (t *term) repels() bool   { return t.required && t.weight < 0 }

func (r *relations) readTerms(state *view.State, pod *view.Pod) {
	bears := func(p *Pod) bool { return p.Shape.relations == r && !p.overlooked }
	for _, written := range writtenTerms(pod.Spec.Affinity) {
		selector := narrow(parseSelector(written.LabelSelector), selection.In, written.MatchLabelKeys, pod.Labels)
		selector = narrow(selector, selection.NotIn, written.MismatchLabelKeys, pod.Labels)
		covers := r.namespacesOf(state, written.PodAffinityTerm)
		t := &term{required: written.required, weight: written.weight}
		t.matches = func(p *Pod) bool { return selector.Matches(labels.Set(p.labels)) && covers(p.Namespace) }
		t.targets = tally{owner: r, topologyKey: written.TopologyKey, selector: selector, accepts: t.matches}
		t.bearers = tally{owner: r, topologyKey: written.TopologyKey, accepts: bears}
		if t.attracts() {
			t.targets.accepts = r.Seeks
		}
		r.terms = append(r.terms, t)
	}
	if len(r.terms) > 0 {
		r.bearers = map[*Pod]struct{}{}
	}
}

func (r *relations) namespacesOf(state *view.State, written corev1.PodAffinityTerm) func(string) bool {
	named := written.Namespaces
	if written.NamespaceSelector == nil {
		if len(named) == 0 {
			named = []string{r.namespace}
		}
		return func(namespace string) bool { return slices.Contains(named, namespace) }
	}
	selector := parseSelector(written.NamespaceSelector)
	return func(namespace string) bool {
		return selector.Empty() || slices.Contains(named, namespace) || selector.Matches(state.NamespaceLabels(namespace))
	}
}

// HoldInSession is Hold for a scheduler that lists the nodes with anti-affinity only when a session opens.
func (c *Cache) HoldInSession(p *Pod, n *Node) {
	listed := func(other *Pod) bool {
		return !other.overlooked && slices.ContainsFunc(other.Shape.terms, (*term).repels)
	}
	if listed(p) && !slices.ContainsFunc(n.pods, listed) {
		p.overlooked, c.overlooked = true, append(c.overlooked, p)
	}
	c.Hold(p, n)
}

// CloseSession gives effect to the anti-affinity of the pods that it placed.
func (c *Cache) CloseSession() {
	for _, p := range c.overlooked {
		if n := p.Node; n != nil {
			c.Release(p)
			c.Hold(p, n)
		}
	}
	c.overlooked = nil
}

func (q *Query) prepareAffinity() {
	q.sought, q.shunned, q.shunning = q.sought[:0], q.shunned[:0], q.shunning[:0]
	for _, t := range q.pod.Shape.terms {
		if t.attracts() {
			q.sought = append(q.sought, q.cache.keep(&t.targets))
		} else if t.repels() {
			q.shunned = append(q.shunned, q.cache.keep(&t.targets))
		}
	}
	q.seeksItself = q.pod.Shape.Seeks(q.pod)
	q.reaching = q.reaching[:0]
	for t := range q.cache.census.borne.near(q.pod.labels) {
		if t.matches(q.pod) {
			q.reaching = append(q.reaching, t)
		}
	}
	for _, t := range q.reaching {
		if t.repels() {
			q.shunning = append(q.shunning, q.cache.keep(&t.bearers))
		}
	}
	q.filtering = append(append(append(q.filtering, q.sought...), q.shunned...), q.shunning...)
}

func (q *Query) checkAffinity(index int) Verdict {
	met, anywhere := true, false
	for _, t := range q.sought {
		count, labelled := t.at(index)
		if !labelled {
			return Verdict{Reason: AffinityUnmet}
		}
		met, anywhere = met && count > 0, anywhere || len(t.counts) > 0
	}
	switch {
	case !met && (anywhere || !q.seeksItself): // The first of some pods that seek each other may go anywhere.
		return Verdict{Reason: AffinityUnmet}
	case anyAt(q.shunned, index):
		return Verdict{Reason: AntiAffinityUnmet, Fixable: true}
	case anyAt(q.shunning, index):
		return Verdict{Reason: Shunned, Fixable: true}
	}
	return Verdict{}
}

func anyAt(tallies []*tally, index int) bool {
	for _, t := range tallies {
		if count, _ := t.at(index); count > 0 {
			return true
		}
	}
	return false
}

// pull is a term's part in the score for affinity.
type pull struct {
	*tally
	weight int32
}

func (q *Query) preparePulls(onlyPreferred bool) {
	q.pulls = q.pulls[:0]
	add := func(t *tally, weight int32) {
		if len(q.cache.keep(t).counts) > 0 {
			q.pulls, q.scoring = append(q.pulls, pull{t, weight}), append(q.scoring, t)
		}
	}
	for _, t := range q.pod.Shape.terms {
		if !t.required {
			add(&t.targets, t.weight)
		}
	}
	for _, t := range q.reaching {
		if !t.required || t.attracts() && !onlyPreferred {
			add(&t.bearers, t.weight)
		}
	}
}

func (q *Query) scoreAffinity() {
	if len(q.pulls) == 0 {
		return
	}
	least, most := math.Inf(+1), math.Inf(-1)
	for i := range q.lots {
		l := &q.lots[i]
		l.raw = 0
		for _, t := range q.pulls {
			count, _ := t.at(l.firstIndex())
			l.raw += float64(count * int(t.weight))
		}
		least, most = min(least, l.raw), max(most, l.raw)
	}
	for i := 0; most > least && i < len(q.lots); i++ {
		q.lots[i].score += podAffinityWeight * int32(maxScore*((q.lots[i].raw-least)/(most-least)))
	}
}
