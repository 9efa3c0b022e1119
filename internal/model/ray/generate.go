package ray

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{{Add: addWork}}

// addWork needs Ray itself, which the lab has only with --lab-ray.
func addWork(d *model.Draft) {
	if d.Settles {
		return
	}
	d.Favoured["RayCluster"] = max(2, d.Favoured["RayCluster"])
	d.Marks = append(d.Marks, func(w *model.Workload) {
		if w.Kind != "RayCluster" {
			return
		}
		runs := 0
		d.MoveFor(w, 30, func() string {
			runs++
			return fmt.Sprintf(d.OneOf(
				"tasks: {cluster: %s, count: %d0, resources: {CPU: "+d.OneOf("0.5", "1", "1, GPU: 0.5")+"}, duration: {uniform: [1s, 3m]}}",
				"tasks: {cluster: %s, count: 8, resources: {CPU: 0.5}, duration: 1m, uses: {memory: %d00Mi}}",
				"placementGroup: {cluster: %s, strategy: "+d.OneOf("PACK", "STRICT_SPREAD")+", bundles: [{CPU: 1}, {CPU: 1}], duration: %dm}",
				fmt.Sprint("train: {name: ", w.Name, "t", runs)+
					", cluster: %s, workers: %d, duration: 8m, checkpointEvery: 1m, maxFailures: 2"+
					d.Maybe(30, ", labelSelector: {ray.io/node-group: w}")+"}",
				"actors: {cluster: %s, count: %d, resources: {CPU: 1}, duration: 4m, "+
					d.OneOf("", "maxRestarts: 2", "detached: true, maxRestarts: -1")+"}",
			), w.Name, d.Between(1, 9))
		})
	})
}
