package provisioning

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

const assumedProvisioner = "provisioner"

// Doubt says why the provisioner is not varied.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	if a.Name != assumedProvisioner {
		return nil
	}
	return &model.Doubt{Untested: "no other provisioner is modelled", Settle: "play the scenario on a real cluster"}
}
