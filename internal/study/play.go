package study

import (
	"context"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Play runs a batch on a target that was set up for its scenario.
func Play(ctx context.Context, batch Batch, target trial.Target, opts trial.Options) (*metrics.Result, error) {
	plan, err := trial.NewPlan(batch.Scenario)
	if err != nil {
		return nil, err
	}
	opts.Seed, opts.GiveUpAt = batch.Seed, batch.GiveUpAt
	named, err := namedFigures(plan)
	if err != nil {
		return nil, err
	}
	var objective *expect.Expression
	if batch.Objective != "" {
		text := withParams(batch.Objective, batch.Scenario.Params)
		objective, err = plan.Compile(spec.Expression{Text: text, Position: input.Position{File: "--minimize"}})
		if err != nil {
			return nil, err
		}
	}
	opts.Judged = measureBounded
	opts.AtEnd = func(world trial.World, result *metrics.Trial) error {
		named.measure(world.View(), result)
		return measureObjective(objective, world.View(), result)
	}
	return trial.Run(ctx, plan, target, opts)
}

// measureObjective counts only the trials that ran to their end.
func measureObjective(objective *expect.Expression, state *view.State, result *metrics.Trial) error {
	if objective == nil || result.Outcome != metrics.Passed {
		return nil
	}
	value, ok, err := objective.Value(state)
	if !ok {
		return err
	}
	number, _, ok := amountOf(value)
	if !ok {
		return objective.Errorf("%s is %s, not a finite number or a duration", objective.Text, value.Text).
			WithMend("name a quantity, such as cost or loads.main.total.p99")
	}
	result.Measurements = append(result.Measurements, metrics.Measurement{Metric: objectiveMetric, Value: number})
	return nil
}

// amountOf gives a duration in seconds.
func amountOf(value spec.Value) (amount float64, unit metrics.Unit, ok bool) {
	if duration, err := time.ParseDuration(value.Text); err == nil && !value.Plain {
		return duration.Seconds(), metrics.Seconds, true
	}
	amount, err := strconv.ParseFloat(value.Text, 64)
	return amount, "", err == nil && !math.IsNaN(amount) && !math.IsInf(amount, 0)
}

// token is a reference, a quoted text, or a name with whatever makes it a part of a longer one.
var token = regexp.MustCompile(`\$\{[\w-]+\}|'[^']*'|"[^"]*"|\.?\w+[.\[(]?`)

// withParams replaces ${name} as in a scenario, and a parameter's bare name by its value as a quantity.
func withParams(expression string, params map[string]string) string {
	var references []string
	for name, value := range params {
		references = append(references, "${"+name+"}", value)
	}
	return strings.NewReplacer(references...).Replace(token.ReplaceAllStringFunc(expression, func(name string) string {
		value, isParam := params[name]
		if !isParam {
			return name
		}
		if _, err := strconv.ParseFloat(value, 64); err == nil {
			return value
		}
		if quantity, err := resource.ParseQuantity(value); err == nil {
			return "double(" + strconv.FormatFloat(quantity.AsApproximateFloat64(), 'f', -1, 64) + ")"
		}
		return "duration(" + strconv.Quote(value) + ")"
	}))
}
