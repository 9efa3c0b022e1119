package karpenter

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// site is where a pod may be: a node with its labels, or else a claim with its options.
type site struct {
	hostname string
	taints   []corev1.Taint
	node     *view.Node
	options
}

// host is upstream's ExistingNode or its NodeClaim, during one run of the scheduler.
type host struct {
	site
	// machine is set for a node of Karpenter's own, and template for a new claim.
	machine  *machine
	template *template
	// settling means that its pods have changed within consolidateAfter, so that none is moved there.
	settling bool

	added []*view.Pod
	// requests, pods and ports count what was there before too.
	requests view.Resources
	pods     int
	ports    []rules.HostPort
	// full is the last pod spec that it had no room for.
	full *view.PodSpec
}

// solver is Karpenter's Scheduler. It lives for one run.
type solver struct {
	*catalog
	state     *view.State
	stream    *random.Stream
	templates []*template
	// remaining is what each NodePool's limits leave.
	remaining map[*template][]view.Amount

	existing, claims []*host
	// moving are the pods that are to leave their nodes. Those that are set true may go to any node, settling or not.
	moving map[*view.Pod]bool
	// placed has the pods that were added and, once counted is set, the others. Shunning are those of both with anti-affinity.
	placed, shunning []resident
	counted          bool
	refusals         map[*view.Pod]*noNodePool
}

func (s *solver) addNode(node *view.Node, m *machine, settling bool) {
	h := &host{site: siteOf(node), machine: m, settling: settling, requests: node.Status.Requested.Clone(), pods: len(node.Status.Pods)}
	for _, pod := range node.Status.Pods {
		h.ports = append(h.ports, wishesOf(pod.Spec).ports...)
	}
	s.existing = append(s.existing, h)
}

func siteOf(node *view.Node) site {
	at := site{hostname: cmp.Or(node.Labels[corev1.LabelHostname], node.Name), taints: node.Spec.Taints, node: node}
	if node.Spec.Unschedulable {
		at.taints = append(slices.Clip(at.taints), corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	return at
}

// staying calls visit for each pod that stays on its node.
func (s *solver) staying(visit func(*view.Node, *view.Pod)) {
	for node := range view.All[*view.Node](s.state) {
		for _, pod := range node.Status.Pods {
			if _, moves := s.moving[pod]; !moves {
				visit(node, pod)
			}
		}
	}
}

func (s *solver) residents() []resident {
	if !s.counted {
		s.counted = true
		s.staying(func(node *view.Node, pod *view.Pod) {
			if !pod.Deleting {
				s.placed = append(s.placed, resident{pod, siteOf(node)})
			}
		})
	}
	return s.placed
}

func shuns(pod *view.Pod) bool {
	return pod.Spec.Affinity != nil && pod.Spec.Affinity.PodAntiAffinity != nil
}

// solve is Solve. Pods come largest first, and those that found no place are tried again while any other does.
func (s *solver) solve(pods []*view.Pod) {
	s.staying(func(node *view.Node, pod *view.Pod) {
		if shuns(pod) {
			s.shunning = append(s.shunning, resident{pod, siteOf(node)})
		}
	})
	s.refusals = map[*view.Pod]*noNodePool{}
	for before := 0; len(pods) != before; {
		before = len(pods)
		var last *view.Pod
		pods = slices.DeleteFunc(pods, func(pod *view.Pod) bool {
			if last == nil || last.Spec != pod.Spec || last.Owner != pod.Owner || last.Status.Node != pod.Status.Node || pod.Owner == nil {
				s.refusals[pod] = s.trySchedule(pod)
			} else {
				s.refusals[pod] = s.refusals[last]
			}
			last = pod
			if s.refusals[pod] == nil {
				last = nil
				delete(s.refusals, pod)
			}
			return last == nil
		})
	}
}

func (s *solver) trySchedule(pod *view.Pod) *noNodePool {
	w := wishesOf(pod.Spec)
	softTaints := slices.ContainsFunc(s.templates, func(t *template) bool {
		return slices.ContainsFunc(t.taints, func(taint corev1.Taint) bool { return taint.Effect == corev1.TaintEffectPreferNoSchedule })
	})
	for {
		refusal := s.add(&attempt{pod: pod, wishes: &w, requirements: w.requirements(), groups: s.groupsOf(pod, &w)})
		if refusal == nil {
			return nil
		}
		relaxed := w.relax(softTaints)
		if !relaxed {
			return refusal
		}
	}
}

// attempt is a pod with the wishes that it still has.
type attempt struct {
	pod          *view.Pod
	wishes       *wishes
	requirements requirements
	groups       []*group
}

// add tries the nodes, then the emptiest new claim, and then the NodePools by weight.
func (s *solver) add(a *attempt) *noNodePool {
	urgent, moves := s.moving[a.pod]
	open := func(h *host) bool {
		return h.full != a.pod.Spec && (!h.settling || !moves || urgent || a.pod.Status.Phase == view.PodPending)
	}
	slices.SortStableFunc(s.claims, func(a, b *host) int { return a.pods - b.pods })
	for _, hosts := range [...][]*host{s.existing, s.claims} {
		for _, h := range hosts {
			if !open(h) {
				continue
			}
			refusal := s.addTo(h, a)
			if refusal == nil {
				return nil
			}
		}
	}
	all := &noNodePool{}
	for _, t := range s.templates {
		refusal := s.addToNewClaim(t, a)
		if refusal == nil {
			return nil
		}
		refusal.pool = t.pool.Name
		all.refusals = append(all.refusals, *refusal)
	}
	return all
}

func (s *solver) addToNewClaim(t *template, a *attempt) *refusal {
	if len(t.offerings) == 0 {
		return &refusal{obstacle: noInstanceTypes}
	}
	h := &host{template: t, site: site{hostname: "hostname-placeholder-" + strconv.Itoa(len(s.claims)), taints: t.taints, options: t.options}}
	unlimited, binding := *h, corev1.ResourceName("")
	for _, left := range s.remaining[t] {
		before := len(h.offerings)
		h.options = h.where(func(o *offering) bool {
			return o.Resources.Get(left.Name) <= left.Value && (left.Name != nodesResource || left.Value > 0)
		})
		if len(h.offerings) < before {
			binding = left.Name
		}
	}
	var refused *refusal
	if len(h.offerings) == 0 {
		refused = &refusal{obstacle: overLimits}
	} else {
		refused = s.addTo(h, a)
	}
	if refused != nil {
		// Where a limit rules out only the types that would do, Karpenter's message blames the others.
		if _, other := s.canAdd(&unlimited, a); other == nil {
			refused.limit = binding
		} else if refused.obstacle == overLimits {
			refused.beyond = other
		}
		return refused
	}
	s.claims = append(s.claims, h)
	// subtractMax: the claim may become the largest of its options.
	for i, left := range s.remaining[t] {
		largest := slices.MaxFunc(h.offerings, func(a, b *offering) int { return cmp.Compare(a.Resources.Get(left.Name), b.Resources.Get(left.Name)) })
		s.remaining[t][i].Value -= largest.Resources.Get(left.Name)
	}
	return nil
}

func (s *solver) addTo(h *host, a *attempt) *refusal {
	at, refused := s.canAdd(h, a)
	if refused != nil {
		return refused
	}
	h.site, h.added, h.pods, h.ports = at, append(h.added, a.pod), h.pods+1, append(h.ports, a.wishes.ports...)
	h.requests.AddTimes(a.pod.Spec.Requests, 1)
	s.placed = append(s.placed, resident{a.pod, at})
	if shuns(a.pod) {
		s.shunning = append(s.shunning, resident{a.pod, at})
	}
	return nil
}

// canAdd is CanAdd. It returns what the host would be with the pod.
func (s *solver) canAdd(h *host, a *attempt) (site, *refusal) {
	if taint := a.wishes.untolerated(h.taints); taint != nil {
		return site{}, &refusal{obstacle: untolerated, detail: taint.ToString()}
	}
	requests := h.requests.Clone()
	requests.AddTimes(a.pod.Spec.Requests, 1)
	if !h.hasRoom(requests, a.wishes.ports) {
		h.full = a.pod.Spec
		if h.pods > 0 || h.node != nil {
			return site{}, &refusal{obstacle: tooSmall}
		}
	}
	at, refused := s.restricted(h.site, a.requirements)
	for _, g := range a.groups {
		if refused != nil {
			break
		}
		switch domains := g.next(s.valuesAt(at, g.key)); {
		case len(domains) == 0:
			refused = &refusal{obstacle: unsatisfiable, detail: string(g.kind) + ", key=" + g.key}
		case g.key != corev1.LabelHostname:
			at, refused = s.restricted(at, requirements{oneOf(g.key, domains...)})
		}
	}
	if refused != nil || at.node != nil {
		return at, refused
	}
	suited := at.options
	at.options = at.where(func(o *offering) bool { return o.fits(requests, h.pods+1) })
	if len(at.offerings) == 0 {
		return at, &refusal{obstacle: tooSmall, detail: string(scarcest(requests, suited.offerings))}
	}
	if key := s.unmetMinValues(at.options, h.template.requirements); key != "" {
		return at, &refusal{obstacle: tooFewValues, detail: key}
	}
	return at, nil
}

func (h *host) hasRoom(requests view.Resources, ports []rules.HostPort) bool {
	switch {
	case slices.ContainsFunc(ports, func(port rules.HostPort) bool { return slices.ContainsFunc(h.ports, port.Conflicts) }):
		return false
	case h.node != nil:
		return h.pods < h.node.Spec.MaxPods && lacking(requests, h.node.Spec.Allocatable) == ""
	}
	return slices.ContainsFunc(h.offerings, func(o *offering) bool { return o.fits(requests, h.pods+1) })
}

// scarcest is a resource that no offering has enough of, or else one that the dearest lacks.
func scarcest(requests view.Resources, offerings []*offering) corev1.ResourceName {
	for name, amount := range requests.All() {
		if !slices.ContainsFunc(offerings, func(o *offering) bool { return o.allocatable.Get(name) >= amount }) {
			return name
		}
	}
	return lacking(requests, offerings[len(offerings)-1].allocatable)
}

// restricted is Requirements.Compatible, and then Add.
func (s *solver) restricted(at site, rs requirements) (site, *refusal) {
	for _, r := range rs {
		if at.node != nil {
			if !r.matches(at.node.Labels) {
				return at, &refusal{obstacle: incompatible}
			}
			continue
		}
		if !s.knows(r.Key) && !at.open.has(r.Key) && !r.allowsAbsence() {
			return at, &refusal{obstacle: unknownLabel, detail: r.Key}
		}
		narrowed, possible := s.narrowed(at.options, r)
		if !possible || len(narrowed.offerings) == 0 {
			return at, &refusal{obstacle: incompatible, detail: r.String()}
		}
		at.options = narrowed
	}
	return at, nil
}

func (s *solver) valuesAt(at site, key string) []string {
	if key == corev1.LabelHostname {
		return []string{at.hostname}
	}
	if at.node == nil {
		return s.valuesOf(at.options, key)
	}
	if value, has := at.node.Labels[key]; has {
		return []string{value}
	}
	return nil
}
