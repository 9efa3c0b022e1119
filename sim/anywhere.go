package sim

import (
	"slices"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// placeAnywhere takes from each pod whatever says where it may go, for a cluster whose nodes are not known.
// It must start before the schedulers, so that they never see the pod as it was.
func placeAnywhere(api *kube.API) {
	loosened := map[*view.PodSpec]*view.PodSpec{}
	kube.Watch(api, func(pod *view.Pod, change kube.Change) {
		if !change.Has(kube.Added) {
			return
		}
		if loosened[pod.Spec] == nil {
			// A deep copy would undo what the pods of a dump share.
			spec := *pod.Spec.PodSpec
			spec.NodeSelector, spec.Affinity, spec.TopologySpreadConstraints = nil, nil, nil
			spec.InitContainers, spec.Containers = slices.Clone(spec.InitContainers), slices.Clone(spec.Containers)
			for container := range rules.Containers(&spec) {
				container.Ports = nil
			}
			loosened[pod.Spec] = view.NewPodSpec(&spec)
		}
		pod.Spec = loosened[pod.Spec]
	})
}
