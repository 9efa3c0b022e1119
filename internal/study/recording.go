package study

import (
	"context"
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/loadgen"
	"github.com/raysim/raysim/metrics"
)

// Recording is a load that another program measured. It is played in place of the scenario's own.
type Recording struct {
	File string
	Load past.Load
	// Step is the name of the load that it stands for. It may be empty where all go to one application.
	Step string
}

// requestsForAGuess keeps a fit to seconds, however long the recording.
const requestsForAGuess = 20_000

// FitHandlers fits a scenario's handlers, and Serve's costs as one, to recordings. It lists the figures that it was fitted to.
func FitHandlers(ctx context.Context, scenario *spec.Scenario, recordings []Recording, runner Runner) (*Profile, []metrics.Metric, error) {
	c := &calibrator{Calibrating: Calibrating{Recordings: recordings, Seed: scenario.Seed}, runner: runner}
	var used []metrics.Metric
	for _, recording := range recordings {
		of, err := recording.condition(scenario)
		if err != nil {
			return nil, nil, err
		}
		of.holdOutFigures()
		c.conditions, used = append(c.conditions, of), slices.AppendSeq(used, maps.Keys(of.fitted))
	}
	_, fitted, err := c.fitAll(ctx)
	return &fitted, used, err
}

// Tells reports whether the recording says how long requests took, or how many could be served.
func (r Recording) Tells() bool {
	return r.Load.Sent > r.Load.Failed && (r.Load.TellsLatency() || r.Load.Failed > 0)
}

// condition has all of the recording's figures among the fitted.
func (r Recording) condition(scenario *spec.Scenario) (*condition, error) {
	at := input.Position{File: r.File}
	loads := slices.DeleteFunc(loadsOf(scenario), func(load *spec.Load) bool { return r.Step != "" && load.Name != r.Step })
	elsewhere := func(load *spec.Load) bool { return load.Service != loads[0].Service || load.Path != loads[0].Path }
	switch {
	case len(loads) == 0:
		return nil, at.Errorf("this is a load, and the scenario sends none").WithMend("add a load step, to say which service it went to")
	case slices.ContainsFunc(loads, elsewhere):
		return nil, at.Errorf("the scenario sends loads to several places, and this is one").
			WithMend("keep only the load that it stands for")
	case r.Load.HasTokens():
		return nil, at.Errorf("this is the load of a language model, whose engine is fitted whenever it is run").
			WithMend("name the file under the handler's llm.measurements, or give it to raysim init --from")
	case !r.Tells():
		return nil, at.Errorf("it has no latency of a request that succeeded").WithMend("give one that has")
	}
	sample := r.Load.Sample(requestsForAGuess)
	of := &condition{
		scenario: scenario.EndingWith(loads[0],
			replaying(*loads[0], &sample)), trials: int(min(max(1, requestsForAGuess/sample.Sent), usualTrials)),
		fitted: map[metrics.Metric][]float64{}, heldOut: map[metrics.Metric][]float64{},
	}
	for _, figure := range sample.Figures(loads[0].Name) {
		// A rate that was all served is the client's, and says nothing of the service.
		offered := figure.Name == metrics.LoadRPS && !sample.Closed && sample.TellsLatency() && sample.FailedShare() < usualMiss/10
		if TellsSpeed(figure.Metric, figure.Value) && !offered {
			of.metrics, of.fitted[figure.Metric] = append(of.metrics, figure.Metric), []float64{figure.Value}
		}
	}
	return of, nil
}

// holdOutFigures keeps for the check all but the two figures that settle a median and a tail.
func (c *condition) holdOutFigures() {
	const settled = 2
	order := []string{metrics.LoadP50, metrics.LoadP99, metrics.LoadMean, metrics.LoadRPS}
	ranked := slices.SortedFunc(slices.Values(c.metrics), func(a, b metrics.Metric) int {
		return slices.Index(order, a.Name) - slices.Index(order, b.Name)
	})
	for _, metric := range ranked[min(settled, len(ranked)):] {
		c.heldOut[metric] = c.fitted[metric]
		delete(c.fitted, metric)
	}
}

// replaying is a step that goes where the given one does, with the shape of a recorded load.
func replaying(step spec.Load, load *past.Load) *spec.Load {
	step.Users, step.Rate, step.Requests, step.Tokens, step.Count, step.Background = nil, nil, nil, nil, 0, false
	step.Duration, step.Think, step.Timeout = load.Duration, load.Think(), max(step.Timeout, load.Timeout())
	var points []loadgen.Point
	for _, level := range load.Levels {
		points = append(points, loadgen.Point{At: level.At, Level: level.Value})
	}
	switch {
	case load.Requests != nil:
		step.Requests, step.Duration = &spec.Requests{}, 0
		for _, request := range load.Requests {
			step.Requests.Rows = append(step.Requests.Rows, spec.Request{At: request.At})
		}
	case load.Closed:
		step.Users = &spec.Level{Shape: loadgen.Stairs(points...)}
	default:
		step.Rate = &spec.Level{Shape: loadgen.Stairs(points...), Poisson: !load.Even}
	}
	return &step
}

// addRecordings deals them to the two halves in turn. A lone one is checked on the figures that the fit does not use.
func (c *calibrator) addRecordings() error {
	if len(c.Recordings) == 0 {
		return nil
	}
	scenario, err := c.Compile(nil)
	if err != nil {
		return err
	}
	for _, recording := range c.Recordings {
		of, err := recording.condition(scenario)
		if err != nil {
			return err
		}
		c.conditions = append(c.conditions, of)
		switch {
		case len(c.Recordings)+len(c.Results) == 1:
			of.holdOutFigures()
			c.report.Fitted++
		case c.report.Fitted > c.report.HeldOut:
			of.fitted, of.heldOut = of.heldOut, of.fitted
			c.report.HeldOut++
		default:
			c.report.Fitted++
		}
	}
	return nil
}
