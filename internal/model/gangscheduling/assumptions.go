package gangscheduling

import "github.com/raysim/raysim/internal/model"

const assumedGate = "kubernetes.GenericWorkload"

// Doubt says why the feature gate is not varied.
var Doubt = model.Untestable(assumedGate, "a cluster without the gate is not modelled", "look for the gate in the API server's flags")
