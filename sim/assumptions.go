package sim

import (
	"cmp"
	"fmt"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Assumptions implements trial.Assuming, with what the scenario holds and the simulator passes over.
func (t *target) Assumptions() []metrics.Assumption {
	var assumptions []metrics.Assumption
	for _, f := range t.scenario.Findings {
		if f.Rule != spec.RuleNotModelled {
			continue
		}
		assumptions = append(assumptions, metrics.Assumption{Name: cmp.Or(f.Field, f.Object), Value: metrics.NotModelled, Message: f.Object + ": " + f.Message})
	}
	return assumptions
}

// Assumptions implements trial.Assuming, with the defaults that this trial has used.
func (w *world) Assumptions() []metrics.Assumption {
	assumptions := append(make([]metrics.Assumption, 0, len(w.api.Assumed)+len(w.api.Drawn)), w.api.Assumed...)
	for _, delay := range w.api.Drawn {
		if assumption, isDefault := w.defaultDelays[delay]; isDefault {
			assumptions = append(assumptions, assumption)
		}
	}
	return assumptions
}

func defaultDelays(timing *spec.Timing) map[*random.Delay]metrics.Assumption {
	assumptions := map[*random.Delay]metrics.Assumption{}
	for delay, name := range timing.Defaults() {
		form := "%s to %s"
		if delay.Family == random.LogNormal {
			form = "median %s, p95 %s"
		}
		value := fmt.Sprintf(form, diagnose.Duration(delay.A), diagnose.Duration(delay.B))
		assumptions[delay] = metrics.Assumption{Name: metrics.DelayPrefix + name, Value: value}
	}
	return assumptions
}
