package kai

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const assumedSharing = "kai.gpuSharing"

// Doubt says why the sharing of GPUs is not varied.
var Doubt = model.Untestable(assumedSharing, "KAI without it is not modelled", "look for global.gpuSharing in KAI's Helm values")

func (s *scheduler) assumeSharing() {
	s.api.Assume(metrics.Assumption{
		Name: assumedSharing, Value: "true",
		Message: "KAI is taken to be installed with global.gpuSharing, without which it refuses a share of a GPU.",
	})
}

// noteUnmodelled names what a pod asks of KAI that the model passes over.
func (s *scheduler) noteUnmodelled(pod *view.Pod) {
	note := func(used bool, name, consequence string) {
		if used {
			s.api.Assume(metrics.Assumption{
				Name: name, Value: metrics.NotModelled, Message: "Under KAI, " + name + " is not modelled: " + consequence + ".",
			})
		}
	}
	for _, key := range [...]string{"kai.scheduler/topology-required-placement", "kai.scheduler/topology-preferred-placement"} {
		note(pod.Annotations[key] != "" || view.Root(pod).Metadata().Annotations[key] != "", key, anyNode)
	}
	note(pod.Annotations[devicesAnnotation] != "", devicesAnnotation, "the pod gets its share of one GPU")
	if a := pod.Spec.Affinity; a != nil {
		note(a.PodAffinity != nil && len(a.PodAffinity.PreferredDuringSchedulingIgnoredDuringExecution) > 0 ||
			a.PodAntiAffinity != nil && len(a.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution) > 0,
			"preferred pod affinity", "pods are packed all the same")
	}
}
