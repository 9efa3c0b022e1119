package kubelet

import (
	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model"
)

// Component describes the kubelet, and so the Pod.
func Component() *model.Component {
	return &model.Component{
		Name: "Kubernetes", Parts: parts, Features: features, Codes: codes, Faults: offerFaults,
		API: convert.Part{Kinds: []*convert.Mapping{podKind}, Fields: fields},
	}
}
