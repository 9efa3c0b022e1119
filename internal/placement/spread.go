package placement

import (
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
}

func (s *Shape) readSpread(podLabels map[string]string) {
	s.hardSpread = s.spreads(corev1.DoNotSchedule, podLabels)
	s.softSpread = s.spreads(corev1.ScheduleAnyway, podLabels)
}

func (s *Shape) spreads(action corev1.UnsatisfiableConstraintAction, podLabels map[string]string) []*spread {
	var spreads []*spread
	// Only the nodes that have the labels of all these constraints take part in any.
	hasAllKeys := func(n *Node) bool {
		return !slices.ContainsFunc(spreads, func(c *spread) bool { return !labels.Set(n.Labels).Has(c.topologyKey) })
	}
	for _, written := range s.spec.TopologySpreadConstraints {
		if written.WhenUnsatisfiable != action {
			continue
		}
		selector := narrow(parseSelector(written.LabelSelector), selection.In, written.MatchLabelKeys, podLabels)
		c := s.newSpread(written.TopologyKey, int(written.MaxSkew), selector)
		c.minDomains, c.wantsLevels = int(ptr.Deref(written.MinDomains, 1)), action == corev1.DoNotSchedule
		ignoresAffinity := ptr.Deref(written.NodeAffinityPolicy, "") == corev1.NodeInclusionPolicyIgnore
		honorsTaints := ptr.Deref(written.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor
		c.admits = func(n *Node) bool {
			return hasAllKeys(n) && (ignoresAffinity || rules.Selects(s.spec, n.Node)) && (!honorsTaints || s.Tolerates(n.Node))
		}
		spreads = append(spreads, c)
	}
	return spreads
}

func (s *Shape) newSpread(topologyKey string, maxSkew int, selector labels.Selector) *spread {
	return &spread{maxSkew: maxSkew, tally: tally{
		topologyKey: topologyKey,
		selector:    selector,
		accepts: func(p *Pod) bool {
			return !p.terminating && p.Namespace == s.namespace && !selector.Empty() && selector.Matches(labels.Set(p.labels))
		},
		admits: func(n *Node) bool { return rules.Selects(s.spec, n.Node) },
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
	shape *Shape
	// set is the UID of the owning ReplicaSet, and services what the pod's Services select.
	set      uint64
	services string
}

// defaultSpread is what a pod without constraints gets, if a Service selects it or a ReplicaSet owns it.
func (c *Cache) defaultSpread(p *Pod) []*spread {
	key, selected := defaultsKey{shape: p.Shape}, c.selectedByServices(p)
	set, _ := p.Owner.(*view.ReplicaSet)
	if set == nil && selected == nil {
		return nil
	}
	if key.services = selected.String(); set != nil {
		key.set = set.UID
	}
	spreads, known := c.shapes.defaults[key]
	if known {
		return spreads
	}
	selector := selected.AsSelectorPreValidated()
	if set != nil && set.Spec.Selector != nil {
		requirements, _ := set.Spec.Selector.Requirements()
		selector = selector.Add(requirements...)
	}
	if !selector.Empty() {
		spreads = []*spread{p.Shape.newSpread(corev1.LabelHostname, 3, selector), p.Shape.newSpread(corev1.LabelTopologyZone, 5, selector)}
	}
	remember(&c.shapes.defaults, key, spreads)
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
}

func (q *Query) prepareSpread() {
	q.spreads = q.spreads[:0]
	for _, c := range q.pod.Shape.hardSpread {
		q.cache.keep(&c.tally)
		check := spreadCheck{spread: c}
		if c.selector.Matches(labels.Set(q.pod.labels)) {
			check.self = 1
		}
		q.spreads = append(q.spreads, check)
	}
}

func (q *Query) checkSpread(index int) Verdict {
	for _, c := range q.spreads {
		count, labelled := c.at(index)
		if !labelled {
			return Verdict{Reason: NoTopologyLabel}
		}
		least := c.least
		if c.domains < c.minDomains {
			least = 0
		}
		if count+c.self-least > c.maxSkew {
			return Verdict{Reason: Skewed, Fixable: true}
		}
	}
	return Verdict{}
}

func (q *Query) scoreSpread(weight int32, blindToHosts bool) {
	spreads, stated := q.pod.Shape.softSpread, len(q.pod.Spec.TopologySpreadConstraints) > 0
	if !stated {
		spreads = q.cache.defaultSpread(q.pod)
	}
	if len(spreads) == 0 {
		return
	}
	// places are the positions among the feasible nodes of those that get a score.
	places := q.places[:0]
	for _, c := range spreads {
		q.cache.keep(&c.tally)
	}
	for place, index := range q.feasible {
		if !stated || !slices.ContainsFunc(spreads, func(c *spread) bool { return c.domainOf[index] == 0 }) {
			places = append(places, int32(place))
		}
	}
	q.places = places
	crowding := q.scratch(len(places))
	for _, c := range spreads {
		q.addCrowding(c, crowding, blindToHosts)
	}
	least, most := int32(math.MaxInt32), int32(0)
	for _, value := range crowding {
		least, most = min(least, round(value)), max(most, round(value))
	}
	if least == most && len(places) == len(q.feasible) {
		return
	}
	scores := q.scores
	for i, place := range places {
		score := int32(maxScore)
		if most > 0 {
			score = maxScore * (most + least - round(crowding[i])) / most
		}
		scores[place] += weight * score
	}
}

func round(positive float64) int32 { return int32(positive + 0.5) }

func (q *Query) addCrowding(c *spread, crowding []float64, blindToHosts bool) {
	if c.size == 1 {
		return
	}
	places, feasible, domainOf, counts := q.places, q.feasible, c.domainOf, c.counts
	domains := len(places)
	if c.topologyKey != corev1.LabelHostname {
		q.seen = append(q.seen[:0], make([]bool, c.size)...)
		domains = 0
		for i := 0; i < len(places) && domains < c.inUse; i++ {
			if domain := domainOf[feasible[places[i]]]; !q.seen[domain] {
				q.seen[domain] = true
				domains++
			}
		}
	}
	weight, slack := math.Log(float64(domains+2)), float64(c.maxSkew-1)
	if blindToHosts && c.topologyKey == corev1.LabelHostname {
		weight = 0
	}
	for i, place := range places {
		if domain := domainOf[feasible[place]]; domain != 0 {
			// The conversion keeps the product from being fused with the sum, which would round differently on some CPUs.
			crowding[i] += float64(float64(counts[domain])*weight) + slack
		}
	}
}
