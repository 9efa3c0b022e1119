package sim

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/gangscheduling"
	"github.com/raysim/raysim/internal/model/gitops"
	"github.com/raysim/raysim/internal/model/kai"
	"github.com/raysim/raysim/internal/model/karpenter"
	"github.com/raysim/raysim/internal/model/kuberay"
	"github.com/raysim/raysim/internal/model/provisioning"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/model/serve"
	"github.com/raysim/raysim/internal/model/yunikorn"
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
		assumptions = append(assumptions, metrics.Assumption{
			Name: cmp.Or(f.Field, f.Object), Value: metrics.NotModelled, Message: f.Object + ": " + f.Message,
		})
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

// doubters are those of the models that call API.Assume.
var doubters = []model.Doubter{
	gangscheduling.Doubt, gitops.Doubt, kai.Doubt, karpenter.Doubt,
	kuberay.Doubt, provisioning.Doubt, ray.Doubt, serve.Doubt, yunikorn.Doubt,
}

// Doubt is for raysim's own commands. It asks the models what else one of a scenario's assumptions might be.
func Doubt(a metrics.Assumption, scenario *spec.Scenario) *model.Doubt {
	if a.Value == metrics.NotModelled {
		return &model.Doubt{Untested: "it is not modelled", Settle: "play the scenario on a real target"}
	}
	if name, isDelay := strings.CutPrefix(a.Name, metrics.DelayPrefix); isDelay {
		return doubtDelay(name)
	}
	for _, doubter := range doubters {
		if doubt := doubter(a, scenario); doubt != nil {
			return doubt
		}
	}
	return &model.Doubt{Untested: "raysim knows no other value for it"}
}

// doubtDelay is here since the models share the delays.
func doubtDelay(name string) *model.Doubt {
	return &model.Doubt{
		Settle: "state environment.timing." + name + ", or fit it to real runs with `raysim calibrate`",
		Variants: model.HalvedAndDoubled(func(env *spec.Environment, factor float64) {
			for delay, its := range env.Timing.Defaults() {
				if its == name {
					*delay = delay.Times(factor)
				}
			}
		}),
	}
}
