package karpenter

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/metrics"
)

// assumeLabels names the provider's labels that are asked for, and that no instance type states.
func (c *Controller) assumeLabels(open requirements) {
	for _, r := range open {
		switch {
		case r.Key == corev1.LabelTopologyZone && len(c.settings.Zones) == 0:
			c.api.Assume(metrics.Assumption{
				Name: "karpenter.zones", Value: "any", Message: "Every instance type is taken to be offered in any zone, and a region to have three.",
			})
		case providerLabel.MatchString(r.Key) && !nodeClassLabel.MatchString(r.Key):
			c.api.Assume(metrics.Assumption{
				Name: "karpenter.instanceTypes.labels." + r.Key, Value: "matches",
				Message: fmt.Sprintf("No instance type states the label %s, so each is taken to match what is asked of it.", r.Key),
			})
		}
	}
}

func (c *Controller) assumeOf(o *offering) {
	if o.Reserved == nil {
		c.api.Assume(metrics.Assumption{
			Name: "karpenter.instanceTypes.reserved", Value: "none",
			Message: "Pods are taken to get all of an instance type's resources. On a real node the kubelet and DaemonSets take some: state that as reserved.",
		})
	}
	if o.spot() && c.settings.SpotLifetime.IsZero() {
		c.api.Assume(metrics.Assumption{
			Name: "karpenter.spotLifetime", Value: "for ever", Message: "Karpenter launched spot nodes, and the cloud is taken never to want one back.",
		})
	}
}

func (c *Controller) assumeInterruptionQueue() {
	if c.settings.InterruptionQueue == nil {
		c.api.Assume(metrics.Assumption{
			Name: "karpenter.interruptionQueue", Value: "true", Message: "Karpenter is taken to hear of a spot notice, which needs its interruption queue.",
		})
	}
}

func (c *Controller) assumeCalendar() {
	c.api.Assume(metrics.Assumption{
		Name: "karpenter.calendar", Value: "drawn", Message: "A disruption budget has a schedule, so each trial begins at a drawn time of the year.",
	})
}
