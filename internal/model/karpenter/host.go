package karpenter

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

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

func siteOf(node *view.Node) site {
	at := site{hostname: cmp.Or(node.Labels[corev1.LabelHostname], node.Name), taints: node.Spec.Taints, node: node}
	if node.Spec.Unschedulable {
		at.taints = append(slices.Clip(at.taints), corev1.Taint{Key: corev1.TaintNodeUnschedulable, Effect: corev1.TaintEffectNoSchedule})
	}
	return at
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
	return requests.Beyond(offerings[len(offerings)-1].allocatable)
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
