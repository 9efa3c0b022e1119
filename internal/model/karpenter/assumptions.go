package karpenter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// The names of the assumptions, and of a label's the beginning.
const (
	assumedZones    = "karpenter.zones"
	assumedLabel    = "karpenter.instanceTypes.labels."
	assumedReserved = "karpenter.instanceTypes.reserved"
	assumedNoSpot   = "karpenter.instanceTypes.spotPricePerHour"
	assumedLifetime = "karpenter.spotLifetime"
	assumedQueue    = "karpenter.interruptionQueue"
	assumedCalendar = "karpenter.calendar"
)

// assumeLabels names the provider's labels that are asked for, and that no instance type states.
func (c *Controller) assumeLabels(open requirements) {
	for _, r := range open {
		switch {
		case r.Key == corev1.LabelTopologyZone && len(c.settings.Zones) == 0:
			c.api.Assume(metrics.Assumption{
				Name: assumedZones, Value: "any",
				Message: "Every instance type is taken to be offered in any zone, and a region to have three.",
			})
		case providerLabel.MatchString(r.Key) && !nodeClassLabel.MatchString(r.Key):
			c.api.Assume(metrics.Assumption{
				Name: assumedLabel + r.Key, Value: "matches",
				Message: fmt.Sprintf("No instance type states the label %s, so each is taken to match what is asked of it.", r.Key),
			})
		}
	}
}

func (c *Controller) assumeOf(o *offering) {
	if o.Reserved == nil {
		c.api.Assume(metrics.Assumption{
			Name: assumedReserved, Value: "none",
			Message: "Pods are taken to get all of an instance type's resources. " +
				"On a real node the kubelet and DaemonSets take some: state that as reserved.",
		})
	}
	if o.spot() && c.settings.SpotLifetime.IsZero() {
		c.api.Assume(metrics.Assumption{
			Name: assumedLifetime, Value: "for ever",
			Message: "Karpenter launched spot nodes, and the cloud is taken never to want one back.",
		})
	}
}

func (c *Controller) assumeInterruptionQueue() {
	if c.settings.InterruptionQueue == nil {
		c.api.Assume(metrics.Assumption{
			Name: assumedQueue, Value: "true", Message: "Karpenter is taken to hear of a spot notice, which needs its interruption queue.",
		})
	}
}

func (c *Controller) assumeCalendar() {
	c.api.Assume(metrics.Assumption{
		Name: assumedCalendar, Value: "drawn",
		Message: "A disruption budget has a schedule, so each trial begins at a drawn time of the year.",
	})
}

// Doubt tries a plausible amount where the default is none at all, since that cannot be doubled.
func Doubt(a metrics.Assumption, _ *spec.Scenario) *model.Doubt {
	other := func(way, source string, change func(*spec.Karpenter)) *model.Doubt {
		return &model.Doubt{
			Settle:   "state environment." + a.Name + ", from " + source,
			Variants: []model.Variant{model.InEnvironment(way, func(env *spec.Environment) { change(&env.Karpenter) })},
		}
	}
	eachType := func(change func(*spec.InstanceType)) func(*spec.Karpenter) {
		return func(k *spec.Karpenter) {
			k.InstanceTypes = slices.Clone(k.InstanceTypes)
			for i := range k.InstanceTypes {
				change(&k.InstanceTypes[i])
			}
		}
	}
	if key, isLabel := strings.CutPrefix(a.Name, assumedLabel); isLabel {
		return other("set to a value that nothing asks for", "a real node's labels", eachType(func(t *spec.InstanceType) {
			t.Labels = maps.Collect(maps.All(t.Labels))
			t.Labels[key] = "other"
		}))
	}
	switch a.Name {
	case assumedZones:
		return other("set to one that nothing names", "the cloud's offerings", func(k *spec.Karpenter) { k.Zones = []string{"other"} })
	case assumedReserved:
		return other("set to a tenth of the CPU and memory", "a real node and its DaemonSets", eachType(func(t *spec.InstanceType) {
			t.Reserved = cmp.Or(t.Reserved, &view.Resources{CPU: t.Resources.CPU / 10, Memory: t.Resources.Memory / 10})
		}))
	case assumedNoSpot:
		return other("set to the price on demand", "the cloud's prices", eachType(func(t *spec.InstanceType) {
			t.SpotPricePerHour = cmp.Or(t.SpotPricePerHour, t.PricePerHour)
		}))
	case assumedLifetime:
		return other("set to a mean of one day", "how often your spot nodes are taken back", func(k *spec.Karpenter) {
			k.SpotLifetime = random.Delay{Family: random.Exponential, A: 24 * time.Hour}
		})
	case assumedQueue:
		return other("set to false", "Karpenter's settings", func(k *spec.Karpenter) { k.InterruptionQueue = new(false) })
	case assumedCalendar:
		return &model.Doubt{Untested: "each trial draws it, so the rate covers the whole year"}
	}
	return nil
}
