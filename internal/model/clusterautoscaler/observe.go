package clusterautoscaler

import (
	"time"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// observe reads Cluster Autoscaler's last word on a pod from its Events.
func observe(stored convert.APIObject, obj view.Object, r *convert.Restorer) {
	pod, ok := obj.(*view.Pod)
	if !ok || !pod.Unschedulable() {
		return
	}
	const provisionTimeout = 15 * time.Minute
	for _, event := range r.Events(stored) {
		switch event.Reason {
		case "TriggeredScaleUp":
			pod.Status.ScaleUp = r.Observed(said{event.Message, r.Ended(&event.LastTimestamp) > -provisionTimeout}, &event.LastTimestamp)
		case "NotTriggerScaleUp", "FailedScaleUp":
			pod.Status.ScaleUp = r.Observed(said{message: event.Message}, &event.LastTimestamp)
		}
	}
}
