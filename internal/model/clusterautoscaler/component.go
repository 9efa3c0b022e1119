package clusterautoscaler

import (
	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

var (
	features feature.List

	leastWasteByDefault = features.New("LeastWasteByDefault", feature.Kubernetes, feature.Version{1, 33})
	// The autoscaler's patches are its own, so each minor release follows its last.
	thresholdIsInclusive = features.New("ThresholdIsInclusive", feature.Kubernetes, feature.Version{1, 32})
)

// Component describes Cluster Autoscaler.
func Component() *model.Component {
	noNode := func(q *diagnose.Inquiry, pod *view.Pod) { q.Tell(pod.Status.ScaleUp, pod) }
	return &model.Component{
		Name: clusterAutoscaler, Parts: parts, Features: features, Codes: codes, Explainer: diagnose.Explainer{NoNode: noNode},
		API: convert.Part{Observe: observe, Annotations: []string{"cluster-autoscaler.kubernetes.io"}},
	}
}
