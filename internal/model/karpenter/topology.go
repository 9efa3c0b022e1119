package karpenter

import (
	"cmp"
	"maps"
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

type topologyType string

const (
	spread       topologyType = "topology spread"
	affinity     topologyType = "pod affinity"
	antiAffinity topologyType = "pod anti-affinity"
)

// rule is a spread constraint, or a term of pod affinity or anti-affinity.
type rule struct {
	kind     topologyType
	key      string
	selector labels.Selector
	// sameValue and otherValue are the keys of the pod's own labels that the selector takes in.
	sameValue, otherValue []string
	namespaces            []string
	namespaceSelector     labels.Selector

	maxSkew, minDomains          int
	honorsAffinity, honorsTaints bool
}

func selectorOf(written *metav1.LabelSelector) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(written)
	if err != nil {
		return labels.Nothing()
	}
	return selector
}

func (w *wishes) readRules(spec *corev1.PodSpec) {
	for _, c := range spec.TopologySpreadConstraints {
		r := &rule{
			kind: spread, key: c.TopologyKey, selector: selectorOf(c.LabelSelector), sameValue: c.MatchLabelKeys,
			maxSkew: int(c.MaxSkew), minDomains: int(ptr.Deref(c.MinDomains, 0)),
			honorsAffinity: ptr.Deref(c.NodeAffinityPolicy, "") != corev1.NodeInclusionPolicyIgnore,
			honorsTaints:   ptr.Deref(c.NodeTaintsPolicy, "") == corev1.NodeInclusionPolicyHonor,
		}
		if c.WhenUnsatisfiable == corev1.ScheduleAnyway {
			w.softSpread = append(w.softSpread, r)
		} else {
			w.rules = append(w.rules, r)
		}
	}
	if a := spec.Affinity; a != nil && a.PodAffinity != nil {
		w.readTerms(affinity, *a.PodAffinity)
	}
	if a := spec.Affinity; a != nil && a.PodAntiAffinity != nil {
		w.readTerms(antiAffinity, corev1.PodAffinity(*a.PodAntiAffinity))
	}
}

func (w *wishes) readTerms(kind topologyType, terms corev1.PodAffinity) {
	read := func(term corev1.PodAffinityTerm) *rule {
		r := &rule{
			kind: kind, key: term.TopologyKey, selector: selectorOf(term.LabelSelector),
			sameValue: term.MatchLabelKeys, otherValue: term.MismatchLabelKeys, namespaces: term.Namespaces,
		}
		if term.NamespaceSelector != nil {
			r.namespaceSelector = selectorOf(term.NamespaceSelector)
		}
		return r
	}
	for _, term := range terms.RequiredDuringSchedulingIgnoredDuringExecution {
		w.rules = append(w.rules, read(term))
	}
	byWeight := func(a, b corev1.WeightedPodAffinityTerm) int { return cmp.Compare(b.Weight, a.Weight) }
	for _, term := range slices.SortedStableFunc(slices.Values(terms.PreferredDuringSchedulingIgnoredDuringExecution), byWeight) {
		w.softAffinity = append(w.softAffinity, read(term.PodAffinityTerm))
	}
}

// selects reports whether a rule of one pod is about another.
func (r *rule) selects(state *view.State, owner, other *view.Pod) bool {
	among := slices.Contains(r.namespaces, other.Namespace)
	switch namespace := view.Get[*view.Namespace](state, view.Key{Name: other.Namespace}); {
	case r.namespaceSelector == nil:
		among = among || len(r.namespaces) == 0 && other.Namespace == owner.Namespace
	case !among:
		own := labels.Set{corev1.LabelMetadataName: other.Namespace}
		among = r.namespaceSelector.Matches(labels.Merge(cmp.Or(namespace, &view.Namespace{}).Labels, own))
	}
	differs := func(key string) bool { return owner.Labels[key] != "" && owner.Labels[key] != other.Labels[key] }
	equals := func(key string) bool { return owner.Labels[key] != "" && owner.Labels[key] == other.Labels[key] }
	return among && r.selector.Matches(labels.Set(other.Labels)) &&
		!slices.ContainsFunc(r.sameValue, differs) && !slices.ContainsFunc(r.otherValue, equals)
}

// resident is a pod on a node, or on a claim as that was when the pod was added.
type resident struct {
	pod *view.Pod
	site
}

// group is TopologyGroup: a rule, with the number of pods that it is about in each domain.
type group struct {
	*rule
	counts map[string]int
	// domains are in no order, as upstream's are. Selfish means that the rule is about the pod that is being placed too.
	domains []string
	selfish bool
	// own are the pod's strict requirements.
	own requirements
}

// groupsOf counts for the pod's own rules, and for other pods' anti-affinity against it.
func (s *solver) groupsOf(pod *view.Pod, w *wishes) (groups []*group) {
	for _, r := range slices.Concat(w.rules, w.softAffinity, w.softSpread) {
		g := s.newGroup(r, w)
		g.selfish = r.selects(s.state, pod, pod)
		for _, other := range s.residents() {
			if r.selects(s.state, pod, other.pod) && s.counts(g, w, other.site) {
				g.record(s.valuesAt(other.site, r.key))
			}
		}
		groups = append(groups, g)
	}
	byKey := map[string]*group{}
	for _, other := range s.shunning {
		for _, r := range wishesOf(other.pod.Spec).rules {
			if r.kind != antiAffinity || !r.selects(s.state, other.pod, pod) {
				continue
			}
			if byKey[r.key] == nil {
				byKey[r.key] = s.newGroup(r, w)
				groups = append(groups, byKey[r.key])
			}
			byKey[r.key].record(s.valuesAt(other.site, r.key))
		}
	}
	return groups
}

func (s *solver) newGroup(r *rule, w *wishes) *group {
	g := &group{rule: r, counts: map[string]int{}, own: w.strict()}
	if r.key == corev1.LabelHostname {
		return g
	}
	for _, t := range s.templates {
		if !r.honorsTaints || w.untolerated(t.taints) == nil {
			g.register(s.valuesOf(t.options, r.key))
		}
	}
	for _, n := range s.fleet.nodes {
		if at := siteOf(n.node); !s.leaving[n.machine] && s.counts(g, w, at) {
			g.register(s.valuesAt(at, r.key))
		}
	}
	g.domains = random.Pick(s.stream, slices.Sorted(maps.Keys(g.counts)), len(g.counts))
	return g
}

// counts is TopologyNodeFilter.Matches.
func (s *solver) counts(g *group, w *wishes, at site) bool {
	if g.honorsTaints && w.untolerated(at.taints) != nil {
		return false
	}
	if !g.honorsAffinity {
		return true
	}
	_, refusal := s.restricted(at, g.own)
	return refusal == nil
}

func (g *group) register(domains []string) {
	for _, domain := range domains {
		g.counts[domain] += 0
	}
}

// record counts a pod that may come to be in any of some domains.
func (g *group) record(domains []string) {
	if len(domains) > 1 && g.kind != antiAffinity {
		return
	}
	for _, domain := range domains {
		if _, known := g.counts[domain]; !known && g.key != corev1.LabelHostname {
			g.domains = append(g.domains, domain)
		}
		g.counts[domain]++
	}
}

// next is TopologyGroup.Get: the domains, among those that a node may be in, which the pod may go to.
func (g *group) next(possible []string) []string {
	if g.key != corev1.LabelHostname {
		possible = slices.DeleteFunc(slices.Clone(g.domains), func(domain string) bool { return !slices.Contains(possible, domain) })
	}
	having := func(keep func(count int) bool) []string {
		return slices.DeleteFunc(slices.Clone(possible), func(domain string) bool { return !keep(g.counts[domain]) })
	}
	switch g.kind {
	case antiAffinity:
		return having(func(count int) bool { return count == 0 })
	case affinity:
		near := having(func(count int) bool { return count > 0 })
		if len(near) == 0 && g.selfish && !g.anyPod() {
			return possible[:min(1, len(possible))]
		}
		return near
	}
	most := g.leastCount() + g.maxSkew
	if g.selfish {
		most--
	}
	valid := having(func(count int) bool { return count <= most })
	if len(valid) == 0 {
		return nil
	}
	return []string{slices.MinFunc(valid, func(a, b string) int { return g.counts[a] - g.counts[b] })}
}

func (g *group) anyPod() bool {
	for domain, count := range g.counts {
		if count > 0 && g.own.allow(g.key, domain) {
			return true
		}
	}
	return false
}

// leastCount is domainMinCount. One more host can always be had.
func (g *group) leastCount() int {
	least, supported := math.MaxInt32, 0
	for _, domain := range g.domains {
		if g.own.allow(g.key, domain) {
			least, supported = min(least, g.counts[domain]), supported+1
		}
	}
	if g.key == corev1.LabelHostname || supported < g.minDomains {
		return 0
	}
	return least
}
