package yunikorn

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Doubt says why the release is not varied.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	if a.Name != Name {
		return nil
	}
	return &model.Doubt{Untested: "no other release is modelled", Settle: "play the scenario on a real cluster"}
}
