package kai

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

const assumedSharing = "kai.gpuSharing"

// Doubt says why the sharing of GPUs is not varied.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	if a.Name != assumedSharing {
		return nil
	}
	return &model.Doubt{Untested: "KAI without it is not modelled", Settle: "look for global.gpuSharing in KAI's Helm values"}
}
