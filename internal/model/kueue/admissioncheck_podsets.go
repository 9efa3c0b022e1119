package kueue

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/rules"
)

// podSets is mergePodSets. It lists, for each pod set of a request, those of the workload that it stands for.
func (c *ProvisioningSpec) podSets(sets []PodSet) (merged [][]int) {
	for i, set := range sets {
		if !c.manages(set.QueuedPod) {
			continue
		}
		like := slices.IndexFunc(merged, func(others []int) bool { return c.merges(sets[others[0]].QueuedPod, set.QueuedPod) })
		if like < 0 {
			like, merged = len(merged), append(merged, nil)
		}
		merged[like] = append(merged[like], i)
	}
	return merged
}

// refusal is why the API server would not take the request for some pod sets, or "". The check then stays pending.
func (c *ProvisioningSpec) refusal(sets []PodSet) string {
	for _, merged := range c.podSets(sets) {
		switch first := sets[merged[0]]; {
		case first.Submits:
			return "Kueue gives the submitter's sidecar no image, so the PodTemplate of pod set " + first.Name + " is invalid"
		case !slices.ContainsFunc(merged, func(i int) bool { return sets[i].Count > 0 }):
			return "pod set " + first.Name + " has no pods, and a request must have at least one of each"
		}
	}
	return ""
}

func (c *ProvisioningSpec) manages(pod QueuedPod) bool {
	for container := range rules.Containers(queuedPodSpec(pod)) {
		for _, name := range c.Managed {
			_, requested := container.Resources.Requests[name]
			if _, limited := container.Resources.Limits[name]; requested || limited {
				return true
			}
		}
	}
	return len(c.Managed) == 0
}

func (c *ProvisioningSpec) merges(a, b QueuedPod) bool {
	essence := func(pod QueuedPod) *corev1.PodSpec {
		spec := queuedPodSpec(pod)
		if c.Merge == kueueapi.IdenticalPodTemplates {
			return spec
		}
		for container := range rules.Containers(spec) {
			*container = corev1.Container{Resources: corev1.ResourceRequirements{Requests: container.Resources.Requests}}
		}
		return &corev1.PodSpec{
			Containers: spec.Containers, InitContainers: spec.InitContainers, Resources: spec.Resources,
			NodeSelector: spec.NodeSelector, Tolerations: spec.Tolerations, Affinity: spec.Affinity, ResourceClaims: spec.ResourceClaims,
		}
	}
	return c.Merge != "" && equality.Semantic.DeepEqual(essence(a), essence(b))
}
