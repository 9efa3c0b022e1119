package trial

import (
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// measureTraining gives what each training run that has a name has thrown away.
func measureTraining(state *view.State) (figures []metrics.Measurement) {
	for _, run := range state.Work {
		if run.Noun != view.RayTraining || run.Name == "" || state.NamedWork(run.Name) != run {
			continue
		}
		add := func(name string, unit metrics.Unit, value float64) {
			metric := metrics.Metric{Scope: metrics.ScopeTraining, Subject: run.Name, Name: name, Unit: unit}
			figures = append(figures, metrics.Measurement{Metric: metric, Value: value})
		}
		add("restarts", "", float64(run.Progress.Restarts))
		add("lost", metrics.Seconds, run.Progress.Lost.Seconds())
		if run.GPUs > 0 {
			add(metrics.GPUHoursLost, metrics.Hours, run.GPUs*run.Progress.Lost.Hours())
		}
	}
	return figures
}
