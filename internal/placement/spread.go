package placement

import (
	"fmt"
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// spread is one topology spread constraint, with its counts.
type spread struct {
	tally
	maxSkew, minDomains int
	// kind is equal for the constraints of a family in which the same domains take part.
	kind string
	// weight is topologyNormalizingWeight for the number of domains that was last weighed.
	weight  float64
	weighed int
}

func (r *relations) spreads(pod *view.Pod, action corev1.UnsatisfiableConstraintAction) []*spread {
	var (
		spreads []*spread
		keys    []string
	)
	for _, written := range pod.Spec.TopologySpreadConstraints {
		if written.WhenUnsatisfiable == action {
			keys = append(keys, written.TopologyKey)
		}
	}
	for _, written := range pod.Spec.TopologySpreadConstraints {
		if written.WhenUnsatisfiable != action {
			continue
		}
		selector := narrow(parseSelector(written.LabelSelector), selection.In, written.MatchLabelKeys, pod.Labels)
		c := r.newSpread(written.TopologyKey, int(written.MaxSkew), selector)
		c.minDomains, c.wantsLevels = int(ptr.Deref(written.MinDomains, 1)), action == corev1.DoNotSchedule
		ignoresAffinity := ptr.Deref(written.NodeAffinityPolicy, "") == corev1.NodeInclusionPolicyIgnore
		honorsTaints := ptr.Deref(written.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor
		c.kind = fmt.Sprint(written.TopologyKey, keys, ignoresAffinity, honorsTaints)
		// Only the nodes that have the labels of all these constraints take part in any.
		c.admits = func(node *view.Node) bool {
			return !slices.ContainsFunc(keys, func(key string) bool { return !labels.Set(node.Labels).Has(key) }) &&
				(ignoresAffinity || rules.Selects(r.of.spec, node)) && (!honorsTaints || r.of.Tolerates(node))
		}
		spreads = append(spreads, c)
	}
	return spreads
}

func (r *relations) newSpread(topologyKey string, maxSkew int, selector labels.Selector) *spread {
	return &spread{maxSkew: maxSkew, tally: tally{
		owner:       r,
		topologyKey: topologyKey,
		selector:    selector,
		accepts: func(p *Pod) bool {
			return !p.terminating && p.Shape.namespace == r.namespace && !selector.Empty() && selector.Matches(labels.Set(p.labels))
		},
		admits: func(node *view.Node) bool { return rules.Selects(r.of.spec, node) },
	}}
}

// parseSelector takes a selector that does not parse as one that matches nothing.
func parseSelector(written *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

// narrow adds to a selector the pod's own values of some labels.
func narrow(selector labels.Selector, operator selection.Operator, keys []string, podLabels map[string]string) labels.Selector {
	for _, key := range keys {
		if value, has := podLabels[key]; has {
			if requirement, err := labels.NewRequirement(key, operator, []string{value}); err == nil {
				selector = selector.Add(*requirement)
			}
		}
	}
	return selector
}

type defaultsKey struct {
	// set is the UID of the owning ReplicaSet, and services what the pod's Services select.
	set      uint64
	services string
}

// defaultSpread is what a pod without constraints gets, if a Service selects it or a ReplicaSet owns it.
func (c *Cache) defaultSpread(p *Pod) []*spread {
	r, selected := p.Shape.relations, c.selectedByServices(p)
	set, _ := p.Owner.(*view.ReplicaSet)
	if set == nil && selected == nil {
		return nil
	}
	var key defaultsKey
	if selected != nil {
		key.services = selected.String()
	}
	if set != nil {
		key.set = set.UID
	}
	if spreads := r.defaults[key]; spreads != nil {
		return spreads
	}
	selector := selected.AsSelectorPreValidated()
	if set != nil && set.Spec.Selector != nil {
		requirements, _ := set.Spec.Selector.Requirements()
		selector = selector.Add(requirements...)
	}
	if selector.Empty() {
		return nil
	}
	spreads := []*spread{r.newSpread(corev1.LabelHostname, 3, selector), r.newSpread(corev1.LabelTopologyZone, 5, selector)}
	spreads[0].dropped = func() { delete(r.defaults, key) }
	if r.defaults == nil {
		r.defaults = map[defaultsKey][]*spread{}
	}
	r.defaults[key] = spreads
	return spreads
}

func (c *Cache) selectedByServices(p *Pod) labels.Set {
	var selected labels.Set
	if cluster, ofRay := p.Owner.(*view.RayCluster); ofRay {
		selected = cluster.ServicesSelect(p.Pod)
	}
	for service := range view.In[*view.Service](c.state, p.Namespace) {
		if len(service.Spec) > 0 && labels.ValidatedSetSelector(service.Spec).Matches(labels.Set(p.labels)) {
			if selected == nil {
				selected = labels.Set{}
			}
			maps.Copy(selected, service.Spec)
		}
	}
	return selected
}

// spreadCheck is a hard constraint as it applies to one pod.
type spreadCheck struct {
	*spread
	// self is 1 if the pod would count towards its own constraint.
	self int
	// domains counts those that take part.
	domains int
}

func (q *Query) prepareSpread() {
	q.spreads, q.filtering = q.spreads[:0], q.filtering[:0]
	for _, c := range q.pod.Shape.hardSpread {
		q.filtering = append(q.filtering, q.cache.keep(&c.tally))
		check := spreadCheck{spread: c, domains: q.cache.domainsOf(c)}
		if c.selector.Matches(labels.Set(q.pod.labels)) {
			check.self = 1
		}
		q.spreads = append(q.spreads, check)
	}
}

type coverage struct {
	epoch   uint64
	domains int
}

func (c *Cache) domainsOf(s *spread) int {
	f := s.owner.of
	if known := f.coverage[s.kind]; known.epoch == c.epoch {
		return known.domains
	}
	covered, domains := make([]bool, len(s.domains)), 0
	for i := 0; i < len(c.order) && domains < len(s.numbers); i++ {
		if domain := s.byIndex[i]; domain != 0 && !covered[domain] && s.admits(c.order[i].seen) {
			covered[domain] = true
			domains++
		}
	}
	if f.coverage == nil {
		f.coverage = map[string]coverage{}
	}
	f.coverage[s.kind] = coverage{c.epoch, domains}
	return domains
}

func (q *Query) checkSpread(index int) Verdict {
	for _, c := range q.spreads {
		count, labelled := c.at(index)
		if !labelled {
			return Verdict{Reason: NoTopologyLabel}
		}
		least := 0
		if c.domains >= c.minDomains && c.domains == len(c.counts) {
			least = c.leastCount()
		}
		if count+c.self-least > c.maxSkew {
			return Verdict{Reason: Skewed, Fixable: true}
		}
	}
	return Verdict{}
}

func (q *Query) prepareSoftSpread() {
	q.softSpread = q.pod.Shape.softSpread
	if len(q.pod.Spec.TopologySpreadConstraints) == 0 {
		q.softSpread = q.cache.defaultSpread(q.pod)
	}
	for _, c := range q.softSpread {
		if len(q.cache.keep(&c.tally).numbers) > 0 {
			q.scoring = append(q.scoring, &c.tally)
		}
	}
}

func (q *Query) scoreSpread(blindToHosts bool) {
	if len(q.softSpread) == 0 {
		return
	}
	// A node that lacks the label of a stated constraint gets no score.
	stated, scored := len(q.pod.Spec.TopologySpreadConstraints) > 0, q.scored[:0]
	for i := range q.lots {
		l := &q.lots[i]
		if !stated || !slices.ContainsFunc(q.softSpread, func(c *spread) bool { return c.byIndex[l.firstIndex()] == 0 }) {
			l.raw, scored = 0, append(scored, l)
		}
	}
	q.scored = scored
	for _, c := range q.softSpread {
		q.addCrowding(c, blindToHosts)
	}
	least, most := int32(math.MaxInt32), int32(0)
	for _, l := range scored {
		least, most = min(least, round(l.raw)), max(most, round(l.raw))
	}
	for _, l := range scored {
		score := int32(maxScore)
		if most > 0 {
			score = maxScore * (most + least - round(l.raw)) / most
		}
		l.score += spreadWeight * score
	}
}

func round(positive float64) int32 { return int32(positive + 0.5) }

func (q *Query) addCrowding(c *spread, blindToHosts bool) {
	if len(c.numbers) == 0 {
		return
	}
	if domains := q.scoredDomains(c.topology); domains != c.weighed || c.weight == 0 {
		c.weighed, c.weight = domains, math.Log(float64(domains+2))
	}
	weight, slack := c.weight, float64(c.maxSkew-1)
	if blindToHosts && c.key == corev1.LabelHostname {
		weight = 0
	}
	for _, l := range q.scored {
		if count, labelled := c.at(l.firstIndex()); labelled {
			// The conversion keeps the product from being fused with the sum, which would round differently on some CPUs.
			l.raw += float64(float64(count)*weight) + slack
		}
	}
}

func (q *Query) scoredDomains(t *topology) (domains int) {
	if t.key == corev1.LabelHostname {
		for _, l := range q.scored {
			domains += l.size
		}
		return domains
	}
	seen := reach(&q.seen, len(t.domains))
	clear(seen)
	for _, l := range q.scored {
		if domain := t.byIndex[l.firstIndex()]; !seen[domain] {
			seen[domain] = true
			domains++
		}
	}
	return domains
}
