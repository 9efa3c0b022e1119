package nodelifecycle

import (
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model"
)

var (
	features feature.List

	longerGracePeriod = features.New("LongerNodeMonitorGracePeriod", feature.Kubernetes, feature.Version{1, 32})
)

// Component describes the controllers that answer a node's faults.
func Component() *model.Component {
	return &model.Component{
		Name: "Kubernetes", Parts: parts, Features: features, Codes: codes, Faults: offerFaults,
		Explainer: diagnose.Explainer{Besides: offerBudgets},
	}
}
