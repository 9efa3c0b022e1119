package karpenter

import (
	"cmp"
	"maps"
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

	// fleet has the nodes, of which some are leaving. While consolidating, no pod is moved to one that is settling.
	fleet         *fleet
	leaving       map[*machine]bool
	consolidating bool
	// hosts are the nodes that have been tried, by their place in the fleet. Spent counts the first of those with room for a pod
	// that have none any more.
	hosts map[int]*host
	spent map[*view.PodSpec]int

	// existing are the nodes that were given pods, once the run is over. Claims have the emptiest first, but for the one at grown.
	existing, claims []*host
	grown            int
	// moving are the pods that are to leave their nodes. Those that are set true may go to any node, settling or not.
	moving map[*view.Pod]bool
	// placed has the pods that were added and, once counted is set, the others. Shunning are those of both with anti-affinity.
	placed, shunning []resident
	counted          bool
	refusals         map[*view.Pod]*noNodePool
}

func (s *solver) hostAt(place int) *host {
	if h := s.hosts[place]; h != nil {
		return h
	}
	node := s.fleet.nodes[place].node
	h := &host{site: siteOf(node), machine: s.fleet.nodes[place].machine, requests: node.Status.Requested.Clone(), pods: len(node.Status.Pods)}
	for _, pod := range node.Status.Pods {
		h.ports = append(h.ports, wishesOf(pod.Spec).ports...)
	}
	s.hosts[place] = h
	return h
}

func siteOf(node *view.Node) site {
	at := site{hostname: cmp.Or(node.Labels[corev1.LabelHostname], node.Name), taints: node.Spec.Taints, node: node}
	if node.Spec.Unschedulable {
		at.taints = append(slices.Clip(at.taints), corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	return at
}

func (s *solver) stays(pod *view.Pod) bool {
	_, moves := s.moving[pod]
	return !moves
}

func (s *solver) residents() []resident {
	if s.counted {
		return s.placed
	}
	s.counted = true
	for node := range view.All[*view.Node](s.state) {
		for _, pod := range node.Status.Pods {
			if s.stays(pod) && !pod.Deleting {
				s.placed = append(s.placed, resident{pod, siteOf(node)})
			}
		}
	}
	return s.placed
}

func shuns(pod *view.Pod) bool {
	return pod.Spec.Affinity != nil && pod.Spec.Affinity.PodAntiAffinity != nil
}

// solve is Solve. Pods come largest first, and those that found no place are tried again while any other does.
func (s *solver) solve(pods []*view.Pod) {
	s.shunning = slices.DeleteFunc(slices.Clone(s.fleet.shunning), func(r resident) bool { return !s.stays(r.pod) })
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
	for _, place := range slices.Sorted(maps.Keys(s.hosts)) {
		if h := s.hosts[place]; len(h.added) > 0 {
			s.existing = append(s.existing, h)
		}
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
	s.sortClaims()
	placed := s.addToNode(a) || s.addToClaim(a)
	if placed {
		return nil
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

func (s *solver) addToNode(a *attempt) bool {
	spec := a.pod.Spec
	urgent, moves := s.moving[a.pod]
	choosy := s.consolidating && moves && !urgent && a.pod.Status.Phase != view.PodPending
	for nth := s.spent[spec]; ; nth++ {
		place := s.fleet.withRoom(spec, nth)
		if place < 0 {
			return false
		}
		n := s.fleet.nodes[place]
		if n.settling && choosy {
			continue
		}
		if s.leaving[n.machine] || s.hostAt(place).full == spec {
			if nth == s.spent[spec] {
				s.spent[spec]++
			}
			continue
		}
		refusal := s.addTo(s.hostAt(place), a)
		if refusal == nil {
			return true
		}
	}
}

func (s *solver) addToClaim(a *attempt) bool {
	for i, h := range s.claims {
		if h.full == a.pod.Spec {
			continue
		}
		refusal := s.addTo(h, a)
		if refusal == nil {
			s.grown = i
			return true
		}
	}
	return false
}

// sortClaims is a stable sort by the number of pods, where only one claim can be out of place.
func (s *solver) sortClaims() {
	if len(s.claims) == 0 {
		return
	}
	h := s.claims[s.grown]
	fewer := func(hosts []*host, pods int) int {
		count, _ := slices.BinarySearchFunc(hosts, pods, func(other *host, pods int) int { return other.pods - pods })
		return count
	}
	to := fewer(s.claims[:s.grown], h.pods+1)
	if to == s.grown {
		to += fewer(s.claims[s.grown+1:], h.pods)
	}
	s.claims = slices.Insert(slices.Delete(s.claims, s.grown, s.grown+1), to, h)
	s.grown = to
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
	s.grown, s.claims = len(s.claims), append(s.claims, h)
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
		return takes(h.node, requests, h.pods)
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
