package kuberay

import (
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Doubt varies what a RayJob's program does when it loses a worker.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	if a.Name != view.WorkerLossAnnotation {
		return nil
	}
	d := &model.Doubt{Settle: "delete a worker of the real job, and annotate the RayJob with what it does: restart, continue or fail"}
	for _, other := range []view.WorkerLoss{view.LossRestarts, view.LossContinues, view.LossFails} {
		if string(other) == a.Value {
			continue
		}
		d.Variants = append(d.Variants, model.InManifests("set to "+string(other), func(m *spec.Manifest) map[string]string {
			job, isJob := m.Object.(*view.RayJob)
			if !isJob || job.Annotations[a.Name] != "" || string(job.Spec.OnWorkerLoss) != a.Value {
				return nil
			}
			return map[string]string{`metadata.annotations["` + a.Name + `"]`: string(other)}
		}))
	}
	return d
}
