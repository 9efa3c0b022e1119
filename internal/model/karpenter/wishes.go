package karpenter

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// wishes are what a pod asks of its node. Karpenter takes each preference for a rule, until no node meets it.
type wishes struct {
	selector requirements
	// terms are alternatives, of which only the first counts. So it is with preferred, which has the weightiest first.
	terms, preferred []requirements
	// rules are about other pods. The soft ones follow in the order in which they are given up.
	rules, softAffinity, softSpread []*rule
	tolerations                     []corev1.Toleration
	ports                           []rules.HostPort
	// unsupported says why Karpenter passes the pod over, or is empty.
	unsupported string
}

type wishesKey struct{}

// wishesOf is shared by all trials, so only a copy may be relaxed.
func wishesOf(spec *view.PodSpec) *wishes {
	return view.Derive(spec, wishesKey{}, func() *wishes {
		w := &wishes{selector: labelRequirements(spec.NodeSelector), tolerations: spec.Tolerations, ports: rules.HostPorts(spec)}
		w.readNodeAffinity(cmp.Or(spec.Affinity, &corev1.Affinity{}).NodeAffinity)
		w.readRules(spec.PodSpec)
		for _, r := range slices.Concat(w.selector, slices.Concat(w.terms...)) {
			if restricted(r.Key) {
				w.unsupported = "using label " + r.Key + " is not allowed as it might interfere with the internal provisioning logic"
			}
		}
		return w
	})
}

func (w *wishes) readNodeAffinity(affinity *corev1.NodeAffinity) {
	if affinity == nil {
		return
	}
	for _, term := range cmp.Or(affinity.RequiredDuringSchedulingIgnoredDuringExecution, &corev1.NodeSelector{}).NodeSelectorTerms {
		w.terms = append(w.terms, termRequirements(term))
		if term.MatchFields != nil {
			w.unsupported = "node selector term with matchFields is not supported"
		}
	}
	byWeight := func(a, b corev1.PreferredSchedulingTerm) int { return cmp.Compare(b.Weight, a.Weight) }
	for _, term := range slices.SortedStableFunc(slices.Values(affinity.PreferredDuringSchedulingIgnoredDuringExecution), byWeight) {
		w.preferred = append(w.preferred, termRequirements(term.Preference))
	}
}

func (w *wishes) hasRules() bool { return len(w.rules)+len(w.softAffinity)+len(w.softSpread) > 0 }

// rigid reports whether a pod has nothing to give up, and minds only a node's labels, taints and room.
func (w *wishes) rigid(softTaints bool) bool {
	return !w.hasRules() && len(w.ports) == 0 && !new(*w).relax(softTaints)
}

// suit reports whether a node's labels and taints let a pod in.
func (w *wishes) suit(node *view.Node) bool {
	return w.untolerated(siteOf(node).taints) == nil &&
		!slices.ContainsFunc(w.requirements(), func(r requirement) bool { return !r.matches(node.Labels) })
}

// strict is NewStrictPodRequirements.
func (w *wishes) strict() requirements {
	if len(w.terms) == 0 {
		return w.selector
	}
	return slices.Concat(w.selector, w.terms[0])
}

// requirements is NewPodRequirements.
func (w *wishes) requirements() requirements {
	if len(w.preferred) == 0 {
		return w.strict()
	}
	return slices.Concat(w.strict(), w.preferred[0])
}

// untolerated is the first taint in the way. To Karpenter, PreferNoSchedule is one.
func (w *wishes) untolerated(taints []corev1.Taint) *corev1.Taint {
	for i, taint := range taints {
		if !rules.Tolerated(w.tolerations, taint) {
			return &taints[i]
		}
	}
	return nil
}

// relax is Preferences.Relax. It reports whether there was anything left to give up.
func (w *wishes) relax(softTaints bool) bool {
	anySoftTaint := corev1.Toleration{Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectPreferNoSchedule}
	switch {
	case len(w.terms) > 1:
		w.terms = w.terms[1:]
	case len(w.softAffinity) > 0:
		w.softAffinity = w.softAffinity[1:]
	case len(w.preferred) > 0:
		w.preferred = w.preferred[1:]
	case len(w.softSpread) > 0:
		w.softSpread = w.softSpread[1:]
	case softTaints && !slices.Contains(w.tolerations, anySoftTaint):
		w.tolerations = append(slices.Clip(w.tolerations), anySoftTaint)
	default:
		return false
	}
	return true
}
