package rules

import (
	"encoding/json"
	"math"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/view"
)

// EntrypointResources are what a RayJob's entrypoint reserves on one Ray node. With none, it runs on the head.
func EntrypointResources(job *rayv1.RayJobSpec) view.RayResources {
	var resources view.RayResources
	if job.EntrypointResources != "" && json.Unmarshal([]byte(job.EntrypointResources), &resources) != nil {
		resources = nil
	}
	add := func(name string, amount float32) {
		if amount <= 0 {
			return
		}
		if resources == nil {
			resources = view.RayResources{}
		}
		// Ray keeps four decimals, which also drops what float32 added.
		resources[name] = math.Round(float64(amount)*1e4) / 1e4
	}
	add(view.RayCPU, job.EntrypointNumCpus)
	add(view.RayGPU, job.EntrypointNumGpus)
	return resources
}
