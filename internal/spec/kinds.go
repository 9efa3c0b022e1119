package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

func (m *Manifest) noteUnknownKind() {
	m.noteRepeatsWithin(m.doc(), "")
	if mend := m.mendOfKind(); mend != "" {
		message := fmt.Sprintf("no matches for kind %q in version %q", m.GVK.Kind, m.doc().get("apiVersion").text)
		m.note(metrics.Error, RuleInvalid, m.doc().at("kind"), message, mend)
		return
	}
	skip := func(mend string) {
		m.note(metrics.Note, RuleSkippedKind, m.Position, "this kind is not modelled and is skipped", mend)
	}
	switch {
	case m.GVK.Kind == "Scenario":
		skip("`raysim run` checks a scenario, and lints the manifests that it applies")
	case len(configurationsIn(m.doc())) > 0, yuniKornSettingsIn(m.doc()).get("queues.yaml") != nil:
		// The environment has taken it in.
	case m.GVK.Kind == "Kustomization":
		skip("raysim builds a kustomization that is in a file named kustomization.yaml")
	case m.settings.Kinds.Inert(m.GVK.GroupKind()):
		skip("")
	default:
		m.note(metrics.Warning, RuleNotModelled, m.Position, "this kind is not modelled and is skipped, with whatever it would make or change",
			"")
	}
}

// mendOfKind is "" unless no API server can have the object's kind.
func (m *Manifest) mendOfKind() string {
	var modelled []string
	for _, known := range m.settings.Kinds.Mappings {
		// The groups without a dot are Kubernetes' own, so nothing else can be meant by one of its kinds there.
		sameGroup := known.GVK.Group == m.GVK.Group || !strings.Contains(m.GVK.Group, ".") || m.GVK.Group == "k8s.io"
		if sameGroup && strings.EqualFold(known.GVK.Kind, m.GVK.Kind) {
			return fmt.Sprintf("use apiVersion %s and kind %s", known.GVK.GroupVersion(), known.GVK.Kind)
		}
		if known.GVK.Group == m.GVK.Group {
			modelled = append(modelled, known.GVK.Kind)
		}
	}
	kinds := m.settings.Kinds.KindsOf(m.GVK.GroupVersion())
	if slices.Contains(kinds, m.GVK.Kind) {
		return ""
	}
	switch nearest := input.Nearest(m.GVK.Kind, slices.Concat(modelled, kinds)); {
	case nearest != "":
		return fmt.Sprintf("did you mean %s?", nearest)
	case len(kinds) > 0 && !m.stored:
		// An object from a cluster shows that its kind exists, in a newer release.
		return "check the kind and the apiVersion against `kubectl api-resources`"
	}
	return ""
}

func (m *Manifest) noteRepeatsWithin(n *node, path string) {
	m.noteRepeat(n, path)
	for i, item := range n.items {
		switch {
		case item.isScalar():
		case n.kind == mapNode:
			m.noteRepeatsWithin(item, join(path, n.keys[i].text))
		default:
			m.noteRepeatsWithin(item, fmt.Sprintf("%s[%d]", path, i))
		}
	}
}

func (m *Manifest) noteRepeat(n *node, path string) {
	if n.repeated != nil {
		message := fmt.Sprintf("the key %s is there twice, and only the last one counts", join(path, n.repeated.text))
		m.note(metrics.Warning, RuleDuplicateKey, n.repeated.Position, message, "keep one")
	}
}
