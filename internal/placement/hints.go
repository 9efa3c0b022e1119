package placement

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// These are the questions by which a scheduler tells whether a change could help a pod that it rejected.

// Tolerates reports whether none of a node's taints keeps the pod off.
func (f *family) Tolerates(node *view.Node) bool {
	_, blocked := rules.BlockingTaint(f.spec.Tolerations, node.Spec.Taints)
	return !blocked
}

// FitsEmpty reports whether the pod would fit on the node if nothing else ran there.
func (s *Shape) FitsEmpty(node *view.Node) bool {
	lacking, _ := s.lacks(&Node{Node: node})
	return lacking == 0
}

// Clashes reports whether the two pods want one host port.
func (s *Shape) Clashes(other *Pod) bool { return conflict(s.ports, other.Shape.ports) }

// SpreadsFrom reports whether another pod counts towards a hard spread constraint.
func (s *Shape) SpreadsFrom(other *Pod) bool {
	return other.Namespace == s.namespace &&
		slices.ContainsFunc(s.hardSpread, func(c *spread) bool { return c.selector.Matches(labels.Set(other.labels)) })
}

// SpreadsOver reports whether a node has the labels of all hard spread constraints.
func (s *Shape) SpreadsOver(node *view.Node) bool {
	return !slices.ContainsFunc(s.hardSpread, func(c *spread) bool { return !labels.Set(node.Labels).Has(c.topologyKey) })
}

// Seeks reports whether there are required affinity terms, and another pod meets them all.
func (r *relations) Seeks(other *Pod) bool { return r.meetsAll((*term).attracts, other) }

// Shuns is Seeks for anti-affinity. A pod that is kept out only by another's term is thus not woken when that one goes.
func (s *Shape) Shuns(other *Pod) bool { return s.meetsAll((*term).repels, other) }

func (r *relations) meetsAll(ofKind func(*term) bool, other *Pod) bool {
	return slices.ContainsFunc(r.terms, ofKind) &&
		!slices.ContainsFunc(r.terms, func(t *term) bool { return ofKind(t) && !t.matches(other) })
}

// HasRequiredTerms reports whether the pod has required affinity or anti-affinity to pods.
func (s *Shape) HasRequiredTerms() bool {
	return slices.ContainsFunc(s.terms, func(t *term) bool { return t.required })
}
