package sim

import (
	corev1 "k8s.io/api/core/v1"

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
			loosened[pod.Spec] = pod.Spec.With(func(spec *corev1.PodSpec) {
				spec.NodeSelector, spec.Affinity, spec.TopologySpreadConstraints = nil, nil, nil
				for container := range rules.Containers(spec) {
					container.Ports = nil
				}
			})
		}
		pod.Spec = loosened[pod.Spec]
	})
}
