package cloud

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{{Add: addPools}}

// addPools makes the nodes unlike, so that few of a scheduler's choices are ties.
func addPools(d *model.Draft) {
	pool := func(name, zone string, resources ...string) *model.Pool {
		p := &model.Pool{Name: name, Count: 1, Labels: []string{"zone: " + zone}, Fields: []string{model.Field("resources", resources...)}}
		d.Pools = append(d.Pools, p)
		return p
	}
	pool("a", "east", fmt.Sprint("cpu: ", d.Between(3, 5)), "memory: 13Gi")
	pool("b", "west", fmt.Sprint("cpu: ", d.Between(6, 9)), "memory: 31Gi")
	if d.Settles && d.Chance(60) {
		return
	}
	gpu := pool("gpu", "east", "cpu: 4", "memory: 19Gi", "nvidia.com/gpu: 2")
	if !d.Settles {
		gpu.Fields = append(gpu.Fields, "min: 0, max: 3, autoscale: true, lifetime: {exponential: 40m}")
	}
	d.PodMarks = append(d.PodMarks, func(_ *model.Workload, pod *model.Pod) {
		pod.Requests = append(pod.Requests, d.Maybe(15, "nvidia.com/gpu: 1"))
	})
}
