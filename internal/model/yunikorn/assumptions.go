package yunikorn

import "github.com/raysim/raysim/internal/model"

// Doubt says why the release is not varied.
var Doubt = model.Untestable(Name, "no other release is modelled", "play the scenario on a real cluster")
