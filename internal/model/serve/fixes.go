package serve

import (
	"fmt"
	"strconv"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// replicaChanges lower what a Serve replica asks for to what the largest pod has.
func replicaChanges(m *spec.Manifest) []fix.Change {
	service, ok := m.Object.(*view.RayService)
	if !ok {
		return nil
	}
	largest := view.RayResources{}
	for _, source := range m.PodSources() {
		for name, amount := range ray.NodeResources(source.Group) {
			largest[name] = max(largest[name], amount)
		}
	}
	var changes []fix.Change
	for i, app := range service.Spec.Serve.Applications {
		for _, d := range app.Deployments {
			for _, option := range []struct{ key, resource string }{{"num_cpus", view.RayCPU}, {"num_gpus", view.RayGPU}} {
				if most := largest[option.resource]; most > 0 && d.Resources[option.resource] > most {
					path := fmt.Sprintf("spec.serveConfigV2.applications.%d.deployments[%s].ray_actor_options.%s", i, d.Name, option.key)
					changes = append(changes, fix.Change{
						Words: fmt.Sprintf("lower %s of %s to %g", option.key, d.Name, most), Target: m,
						Edits: []spec.Edit{{Path: path, Value: fmt.Sprint(most)}},
					})
				}
			}
		}
	}
	for _, source := range m.PodSources() {
		for _, more := range []int{1, 2, 4} {
			if g := source.Group; source.CountPath() != "" {
				replicas := g.DesiredReplicas() + more
				if service.Spec.Cluster.Autoscaling {
					replicas = min(g.MaxReplicas, 1000) + more
				}
				workers := fix.Amount{Path: source.CountPath(), Name: "group " + g.Name, To: fmt.Sprintf("have %d workers", replicas)}
				changes = append(changes, fix.Change{Target: m, Edits: []spec.Edit{
					{Path: source.CountPath(), Value: strconv.Itoa(replicas)},
					{Path: source.GroupPath() + ".maxReplicas", Value: strconv.Itoa(max(replicas, g.MaxReplicas))},
				}}.Saying(fix.Amounts{Before: "let ", Set: []fix.Amount{workers}}))
			}
		}
	}
	return changes
}
