package kai

import "github.com/raysim/raysim/internal/model"

const assumedSharing = "kai.gpuSharing"

// Doubt says why the sharing of GPUs is not varied.
var Doubt = model.Untestable(assumedSharing, "KAI without it is not modelled", "look for global.gpuSharing in KAI's Helm values")
