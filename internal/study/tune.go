package study

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Tuning asks which values of some parameters meet a scenario's expectations.
type Tuning struct {
	// Compile returns the scenario with some parameters or fields set.
	Compile func(params map[string]string) (*spec.Scenario, error)
	Axes    []Axis
	// Minimize, if set, ranks the candidates that hold. Otherwise the current values win, and then the first listed.
	Minimize string
	Seed     uint64
}

type tuner struct {
	*session
	batches []Batch
	// samples hold each candidate's trials by seed: 1 for a failure and 0 for a pass, or the objective's value.
	failures, objectives []samples
}

type samples map[uint64]float64

// Tune runs every candidate, and confirms the best.
func Tune(ctx context.Context, tuning Tuning, runner Runner) (*metrics.Study, error) {
	t := &tuner{session: newSession(metrics.KindTuning, runner, tuning.Seed)}
	t.Minimize = tuning.Minimize
	current, err := tuning.Compile(nil)
	if err != nil {
		return nil, err
	}
	for _, axis := range tuning.Axes {
		t.Varied = append(t.Varied, axis.Name)
	}
	// A value that the scenario cannot take is bad input before anything runs.
	choices := combinations(tuning.Axes)
	for _, params := range choices {
		scenario, err := tuning.Compile(params)
		if err != nil {
			return nil, err
		}
		t.batches = append(t.batches, Batch{Scenario: scenario, Seed: tuning.Seed, Label: label(t.Varied, params), Objective: tuning.Minimize})
	}
	for i, params := range choices {
		if err := t.try(ctx, t.batches[i], params, current); err != nil {
			return t.finish(err)
		}
	}
	return t.finish(t.choose(ctx))
}

// combinations lists the candidates, the last axis changing fastest.
func combinations(axes []Axis) []map[string]string {
	all := []map[string]string{{}}
	for _, axis := range axes {
		var longer []map[string]string
		for _, params := range all {
			for _, value := range axis.Values {
				next := maps.Clone(params)
				next[axis.Name] = value
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all
}

func label[T any](names []string, values map[string]T) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf("%s=%v", name, values[name])
	}
	return strings.Join(parts, " ")
}

func (t *tuner) try(ctx context.Context, batch Batch, params map[string]string, current *spec.Scenario) error {
	result, err := t.run(ctx, batch)
	if err != nil {
		return err
	}
	c := tuned(result, params)
	c.Current = t.noteCurrent(params, batch.Scenario, current)
	if t.Minimize != "" && holds(result) && c.Objective == nil {
		return input.Errorf("--minimize %q has no value at the end of the trials of %s", t.Minimize, batch.Label).WithMend("refer only to what exists by then")
	}
	failures, objective := samples{}, samples(nil)
	for _, trial := range result.Outcomes {
		switch trial.Outcome {
		case metrics.Failed:
			failures[trial.Seed] = 1
		case metrics.Passed:
			failures[trial.Seed] = 0
		}
	}
	if i := slices.IndexFunc(result.Figures, func(f metrics.Figure) bool { return f.Metric == ObjectiveMetric }); i >= 0 {
		objective = result.Figures[i].Samples
	}
	t.Candidates, t.failures, t.objectives = append(t.Candidates, c), append(t.failures, failures), append(t.objectives, objective)
	return nil
}

func tuned(result *metrics.Result, params map[string]string) metrics.Candidate {
	c := newCandidate(result)
	c.Params, c.Objective = params, highestMedian(result, ObjectiveMetric.Scope, ObjectiveMetric.Name)
	return c
}

// choose confirms the candidates that hold in order of preference, until one holds again.
func (t *tuner) choose(ctx context.Context) error {
	ranking := t.ranking()
	for _, i := range ranking {
		result, err := t.confirm(ctx, t.batches[i])
		if err != nil {
			return err
		}
		if !holds(result) {
			t.Candidates[i].Unconfirmed, t.Candidates[i].Cause = &result.Trials, topCause(result, metrics.Failed)
			continue
		}
		t.markTies(i)
		best := tuned(result, t.Candidates[i].Params)
		best.Current, best.Tied = t.Candidates[i].Current, t.Candidates[i].Tied
		t.Best = &best
		t.Verdict = metrics.Verdict{Status: metrics.Holds, Reason: "this candidate holds, and " + shown(result)}
		return nil
	}
	t.Verdict = metrics.Verdict{Status: metrics.Fails, Reason: "no candidate holds"}
	if len(ranking) > 0 {
		t.Verdict.Reason += " on fresh seeds too"
	}
	for i, c := range t.Candidates {
		if needed := c.Verdict.TrialsNeeded; needed > 0 && (t.Verdict.TrialsNeeded == 0 || needed < t.Verdict.TrialsNeeded) {
			t.Verdict = c.Verdict
			t.Verdict.Reason = "no candidate is shown to hold; for " + t.batches[i].Label + ", " + c.Verdict.Reason
		}
	}
	return nil
}

func (t *tuner) ranking() []int {
	var ranking []int
	for i, c := range t.Candidates {
		switch {
		case c.Verdict.Status != metrics.Holds:
		case c.Current:
			ranking = slices.Insert(ranking, 0, i)
		default:
			ranking = append(ranking, i)
		}
	}
	if t.Minimize != "" {
		slices.SortStableFunc(ranking, func(a, b int) int { return cmp.Compare(*t.Candidates[a].Objective, *t.Candidates[b].Objective) })
	}
	return ranking
}

// markTies finds the candidates that are not shown to differ from the best: by the objective if there is one, and else by their failures.
func (t *tuner) markTies(best int) {
	for i := range t.Candidates {
		c := &t.Candidates[i]
		if i == best || c.Unconfirmed != nil {
			continue
		}
		if t.Minimize == "" {
			c.Tied = !differ(t.failures[best], t.failures[i])
		} else {
			c.Tied = c.Verdict.Status == metrics.Holds && !differ(t.objectives[best], t.objectives[i])
		}
		t.Candidates[best].Tied = t.Candidates[best].Tied || c.Tied
	}
}

// differ is a two-sided sign test at 5% over the seeds that two candidates share.
// Where neither varies from one trial to the next, luck has no part and any difference is real.
func differ(a, b samples) bool {
	var above, below float64
	for seed, value := range a {
		if other, shared := b[seed]; shared && value > other {
			above++
		} else if shared && value < other {
			below++
		}
	}
	if above+below == 0 {
		return false
	}
	return a.constant() && b.constant() || 2*distuv.Binomial{N: above + below, P: 0.5}.CDF(math.Min(above, below)) < 0.05
}

func (s samples) constant() bool {
	values := slices.Collect(maps.Values(s))
	return slices.Min(values) == slices.Max(values)
}
