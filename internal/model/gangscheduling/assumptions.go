package gangscheduling

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

const assumedGate = "kubernetes.GenericWorkload"

// Doubt says why the feature gate is not varied.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	if a.Name != assumedGate {
		return nil
	}
	return &model.Doubt{Untested: "a cluster without the gate is not modelled", Settle: "look for the gate in the API server's flags"}
}
