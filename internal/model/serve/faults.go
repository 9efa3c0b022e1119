package serve

import (
	"fmt"
	"strconv"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

// offerFaults moves each deployment of a fixed size by one replica.
func offerFaults(s *model.Scene) {
	for _, workload := range s.Workloads {
		service, serves := workload.(*view.RayService)
		if !serves {
			continue
		}
		for _, app := range service.Spec.Serve.Applications {
			for _, d := range app.Deployments {
				which := fmt.Sprintf("deployment %s of %s", d.Name, model.Called(service))
				if d.Autoscaling != nil {
					s.Omit("Scaling of %s, which follows its load: give a scenario with one.", which)
					continue
				}
				scale := func(direction string, replicas int) model.Fault {
					field := serveConfigPath + "." + d.PathOf("num_replicas") + ": "
					patch := model.Setting(service, field+strconv.Itoa(replicas))
					return model.Fault{Name: which + " is scaled " + direction, Steps: model.Do(patch), Grows: replicas > d.Replicas, Once: true}
				}
				s.Add(scale("up", d.Replicas+1))
				if d.Replicas > 1 {
					s.Add(scale("down", d.Replicas-1))
				}
			}
		}
		if service.Spec.Cluster.FaultTolerant(service.Annotations) {
			s.Omit("The loss of Redis, which always answers here.")
		}
	}
}
