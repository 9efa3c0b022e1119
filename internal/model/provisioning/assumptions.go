package provisioning

import "github.com/raysim/raysim/internal/model"

const assumedProvisioner = "provisioner"

// Doubt says why the provisioner is not varied.
var Doubt = model.Untestable(assumedProvisioner, "no other provisioner is modelled", "play the scenario on a real cluster")
