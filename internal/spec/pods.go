package spec

import (
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/view"
)

// PodSource is a place in a manifest that pods are made from.
type PodSource struct {
	view.PodSet
	// Spec has what the owner's controller adds to the template.
	Spec *view.PodSpec
}

// Path leads to the pod spec.
func (s PodSource) Path() string { return s.TemplatePath() + "spec" }

// PodSources lists where the object's pods come from.
func (m *Manifest) PodSources() []PodSource {
	owner, ok := m.Object.(view.PodOwner)
	if !ok {
		return nil
	}
	var sources []PodSource
	for _, set := range owner.PodSets() {
		switch {
		case set.Group == nil:
			sources = append(sources, PodSource{set, set.Template.Spec})
		case givesPods(set):
			sources = append(sources, PodSource{set, m.Mapping.PodsAsMade(owner, set, m.settings)})
		}
	}
	return sources
}

// MakesPods reports whether there are any PodSources, without working them out.
func (m *Manifest) MakesPods() bool {
	owner, ok := m.Object.(view.PodOwner)
	return ok && slices.ContainsFunc(owner.PodSets(), givesPods)
}

func givesPods(set view.PodSet) bool {
	return set.Group == nil || len(set.Template.Spec.Containers) > 0
}

// NamesScheduler reports whether any of the object's pods asks for a scheduler.
func (m *Manifest) NamesScheduler(name string) bool {
	owner, ok := m.Object.(view.PodOwner)
	return ok && slices.ContainsFunc(owner.PodSets(), func(set view.PodSet) bool { return set.Template.Spec.SchedulerName == name })
}

// OfRay reports whether the object is one of KubeRay's, or was made for one.
func (m *Manifest) OfRay() bool {
	_, isRay := m.Object.(view.RayOwner)
	owners := m.API.GetOwnerReferences()
	return isRay || m.Object.Metadata().Labels[view.RayClusterLabel] != "" || len(owners) > 0 && strings.HasPrefix(owners[0].Kind, "Ray")
}
