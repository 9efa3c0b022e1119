package gitops

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const assumedContent = "gitops"

// Doubt points the controller at a namespace in which nothing is applied.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	if a.Name != assumedContent {
		return nil
	}
	const elsewhere = "raysim-elsewhere"
	return &model.Doubt{
		Settle: "see what the repository holds, and leave " + a.Value + " out of the scenario if that is none of these objects",
		Variants: []model.Variant{model.InManifests("holding none of the objects", func(m *spec.Manifest) map[string]string {
			if s, syncs := m.Object.(syncer); !syncs || view.Describe(s) != a.Value {
				return nil
			}
			if _, isArgo := m.Object.(*Application); isArgo {
				return map[string]string{"spec.destination.namespace": elsewhere}
			}
			return map[string]string{"spec.targetNamespace": elsewhere}
		})},
	}
}
