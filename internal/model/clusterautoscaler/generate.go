package clusterautoscaler

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/random"
)

// The real scale-up makes the slot its own, since it sees gangs only by the chance of their pods' conditions.
var parts = []model.Part{{Name: "node scale-up", Leads: 6, Slot: "scheduler", Add: addGroups}}

func addGroups(d *model.Draft) {
	d.Set("clusterAutoscaler", "expander: "+d.OneOf("least-waste", "least-waste", "random"), fmt.Sprint("scaleDownEnabled: ", !d.Settles))
	d.Favoured["Job"], d.Favoured["Deployment"] = 2, 6
	d.Pools = d.Pools[:1]
	shapes := []string{"cpu: 2, memory: 7Gi", "cpu: 3, memory: 23Gi", "cpu: 5, memory: 11Gi", "cpu: 8, memory: 29Gi, nvidia.com/gpu: 2"}
	for i, shape := range random.Pick(d.Draws, shapes, d.Between(1, 3)) {
		name := fmt.Sprint("auto", i)
		d.Pools = append(d.Pools, &model.Pool{
			Name: name, Count: d.Between(0, 3) / 3, Labels: []string{"zone: " + d.OneOf("east", "west"), model.AlikeLabel + ": " + name},
			Fields: []string{model.Field("resources", shape), fmt.Sprint("autoscale: true, min: 0, max: ", d.Between(1, 4))},
		})
	}
}
