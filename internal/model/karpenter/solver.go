package karpenter

import (
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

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
	// related means that some pod to place has rules about others. Only then is placed kept.
	related, counted bool
	refusals         map[*view.Pod]*noNodePool
}

// simulate finds places for the pods that wait, and for those of the nodes that are going or are to go.
func (c *Controller) simulate(f *fleet, leaving []*machine, consolidating bool) *solver {
	s := &solver{
		catalog: c.catalog, state: &c.api.State, stream: &c.stream, templates: c.currentTemplates(), fleet: f, consolidating: consolidating,
		remaining: map[*template][]view.Amount{}, moving: map[*view.Pod]bool{}, leaving: map[*machine]bool{},
		hosts: map[int]*host{}, spent: map[*view.PodSpec]int{},
	}
	for _, t := range f.going {
		s.moving[t.pod] = true
	}
	for _, t := range s.templates {
		s.remaining[t] = slices.Clone(f.remaining[t])
	}
	for _, m := range leaving {
		s.leave(m)
	}
	own, homeless := c.reschedulableOn(leaving...), f.homeless
	turns := make([]turn, 0, len(own)+len(homeless))
	for _, t := range own {
		before, _ := slices.BinarySearchFunc(homeless, t, compareTurns)
		turns, homeless, s.moving[t.pod] = append(append(turns, homeless[:before]...), t), homeless[before:], false
	}
	s.solve(append(turns, homeless...))
	return s
}

func (s *solver) leave(m *machine) {
	s.leaving[m] = true
	for _, t := range s.templates {
		for i, left := range s.remaining[t] {
			if m.pool == t.pool.Name {
				s.remaining[t][i].Value += m.capacity(left.Name)
			}
		}
	}
}

func (s *solver) hostAt(place int) *host {
	if h := s.hosts[place]; h != nil {
		return h
	}
	node := s.fleet.nodes[place].node
	h := &host{site: siteOf(node), machine: s.fleet.nodes[place].machine, requests: node.Status.Requested.Clone(), pods: len(node.Status.Pods)}
	for _, pod := range node.Status.Pods {
		h.ports = append(h.ports, s.fleet.roomyFor(pod.Spec).wishes.ports...)
	}
	s.hosts[place] = h
	return h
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
func (s *solver) solve(turns []turn) {
	s.shunning = slices.DeleteFunc(slices.Clone(s.fleet.shunning), func(r resident) bool { return !s.stays(r.pod) })
	s.related = slices.ContainsFunc(turns, func(t turn) bool { return s.fleet.roomyFor(t.spec).wishes.hasRules() })
	s.refusals = map[*view.Pod]*noNodePool{}
	for before := 0; len(turns) != before; {
		before = len(turns)
		// refused is the last pod, if it found no place.
		var refused *view.Pod
		turns = slices.DeleteFunc(turns, func(t turn) bool {
			pod, refusal := t.pod, s.refusals[refused]
			if refused == nil || !alike(refused, pod) {
				refusal = s.trySchedule(pod)
			}
			if refusal != nil {
				s.refusals[pod], refused = refusal, pod
				return false
			}
			delete(s.refusals, pod)
			refused = nil
			return true
		})
	}
	for _, place := range slices.Sorted(maps.Keys(s.hosts)) {
		if h := s.hosts[place]; len(h.added) > 0 {
			s.existing = append(s.existing, h)
		}
	}
}

func alike(a, b *view.Pod) bool {
	return a.Spec == b.Spec && a.Owner != nil && a.Owner == b.Owner && a.Status.Node == b.Status.Node
}

func (s *solver) trySchedule(pod *view.Pod) *noNodePool {
	w := s.fleet.roomyFor(pod.Spec).wishes
	for {
		refusal := s.add(&attempt{pod: pod, wishes: w, requirements: w.requirements(), groups: s.groupsOf(pod, w)})
		if refusal == nil {
			return nil
		}
		w = new(*w)
		relaxed := w.relax(s.fleet.softTaints)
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
	for r, nth := s.fleet.roomyFor(spec), s.spent[spec]; ; nth++ {
		place := s.fleet.withRoom(r, nth)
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
		var largest int64
		for _, o := range h.offerings {
			largest = max(largest, o.Resources.Get(left.Name))
		}
		s.remaining[t][i].Value -= largest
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
	if s.related {
		s.placed = append(s.placed, resident{a.pod, at})
	}
	if shuns(a.pod) {
		s.shunning = append(s.shunning, resident{a.pod, at})
	}
	return nil
}
