package cluster

import (
	"slices"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// needs are the add-ons that a scenario's objects rely on.
type needs struct{ kubeRay, queues, coscheduling, volcano, kai, gangs bool }

func needsOf(scenario *spec.Scenario) (n needs) {
	n.queues = slices.ContainsFunc(all.Needed(scenario.Manifests()), func(c *model.Component) bool { return c.Queueing != nil })
	n.volcano, n.kai = scenario.Environment.KubeRay.BatchScheduler == "volcano", scenario.Environment.KAI != nil
	n.gangs = scenario.Environment.KubeRay.BatchScheduler == spec.KubernetesGangs
	for _, m := range scenario.Manifests() {
		n.gangs = n.gangs || m.GVK.Group == "scheduling.k8s.io" && m.GVK.Kind != "PriorityClass"
		n.volcano = n.volcano || m.GVK.Group == "scheduling.volcano.sh"
		n.kai = n.kai || m.GVK.Group == "scheduling.run.ai"
		var labels map[string]string
		if m.API != nil {
			labels = m.API.GetLabels()
		}
		n.kubeRay = n.kubeRay || m.GVK.Group == "ray.io"
		n.coscheduling = n.coscheduling || m.GVK.Group == "scheduling.x-k8s.io" ||
			labels[view.RayGangLabel] != "" && scenario.Environment.KubeRay.BatchScheduler == spec.SchedulerPlugins
	}
	return n
}
