package study

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// maxRejections bounds how often a plan moves on from a winner that fails on fresh seeds or is over its budget.
const maxRejections = 25

var errTooManyCandidates = errors.New("the search has reached the limit of 1,000 candidates")

// Planning asks for the node counts, within each pool's min and max, that meet a scenario's expectations at the least cost.
type Planning struct {
	// Compile returns the scenario with some parameters or fields set.
	Compile func(params map[string]string) (*spec.Scenario, error)
	// Axes, if any, are searched along with the counts.
	Axes []Axis
	// ScaleQuota makes the queues' quotas follow the pools.
	ScaleQuota bool
	Seed       uint64
}

// planner finds the cheapest candidate of several sizers: one for each combination of the axes' values.
type planner struct {
	*session
	sizers []*sizer
	// rejected is the first candidate that had enough nodes, and did not hold all the same.
	rejected *attempt
	// unlisted means that only its answer is reported, and not its candidates.
	unlisted bool
}

// Plan searches for the cheapest candidate, confirms it, and says what binds it.
func Plan(ctx context.Context, planning Planning, runner Runner) (*metrics.Study, error) {
	p := &planner{session: newSession(metrics.KindPlan, runner, planning.Seed)}
	p.QuotaScaled = planning.ScaleQuota
	err := p.prepare(planning)
	if err != nil {
		return nil, err
	}
	err = p.answer(ctx)
	p.listCandidates()
	return p.finish(err)
}

func (p *planner) prepare(planning Planning) error {
	current, err := planning.Compile(nil)
	if err != nil {
		return err
	}
	var names []string
	for _, axis := range planning.Axes {
		names = append(names, axis.Name)
	}
	p.Varied = slices.Clone(names)
	choices := combinations(planning.Axes)
	scenarios, err := compileAll(planning.Compile, choices)
	if err != nil {
		return err
	}
	for i, scenario := range scenarios {
		params := choices[i]
		v := variant{scenario: scenario, params: params, label: label(names, params), scaled: planning.ScaleQuota}
		v.current = noteCurrent(p.Current, params, scenario, current)
		z := newSizer(p, v)
		p.sizers, p.Varied = append(p.sizers, z), appendNew(p.Varied, z.varied)
	}
	switch {
	case len(p.Varied) == 0:
		return input.Errorf("the scenario has no node pool to size").
			WithMend("give a pool under environment.nodePools a min, and a max above it, or a NodePool limits")
	case len(expectations(current)) == 0 && !slices.ContainsFunc(current.Steps, hasDeadline):
		return input.Errorf("the scenario expects nothing, so any number of nodes would do").
			WithMend("add an expect step, such as one on queues['NAME'].waitP95")
	case p.QuotaScaled && !slices.ContainsFunc(current.Manifests(), holdsQuota):
		return input.Errorf("--scale-quota has no quota to scale").WithMend("apply a ClusterQueue, or leave the flag out")
	}
	return nil
}

func hasDeadline(step *spec.Step) bool {
	_, awaits := step.Action.(*spec.Await)
	return awaits
}

func expectations(scenario *spec.Scenario) (texts []string) {
	for _, step := range scenario.Steps {
		if expect, ok := step.Action.(*spec.Expect); ok {
			texts = append(texts, expect.That.Text)
		}
	}
	return texts
}

func (p *planner) answer(ctx context.Context) error {
	winner, result, err := p.solve(ctx, nil)
	if err != nil {
		return err
	}
	if winner == nil {
		p.explainNone()
	} else {
		p.Best = new(winner.confirmed(result))
		p.Verdict = metrics.Verdict{Status: metrics.Holds, Reason: p.claim() + ", and " + shown(result)}
		err = p.explainBest(ctx, winner)
		if err == nil {
			err = p.surround(ctx, winner)
		}
	}
	if err != nil || p.QuotaScaled || len(p.Unanswered) > 0 {
		return err
	}
	return p.tryScaledQuota(ctx, winner)
}

// claim says how far the search has ruled out a cheaper answer.
func (p *planner) claim() string {
	switch {
	case p.exhausted():
		return fmt.Sprintf("%v, so cheaper counts may exist; these hold", errTooManyCandidates)
	case slices.ContainsFunc(p.sizers, func(z *sizer) bool { return !z.swept }):
		return "these counts hold and cost less than all others that were tried, their neighbours among them"
	}
	return "these are the cheapest counts that hold"
}

func (p *planner) attempts() (all []*attempt) {
	for _, z := range p.sizers {
		all = append(all, z.tried...)
	}
	return all
}

func (p *planner) exhausted() bool { return len(p.attempts()) >= spec.MaxCandidates }

// solve returns the cheapest candidate that holds on fresh seeds too, with its result there, or nil. It has to beat rival, if any.
func (p *planner) solve(ctx context.Context, rival *attempt) (*attempt, *metrics.Result, error) {
	for range maxRejections {
		winner, err := p.cheapest(ctx, rival)
		if winner == nil || err != nil {
			return nil, nil, err
		}
		result, err := winner.confirm(ctx)
		if result != nil || err != nil {
			return winner, result, err
		}
		if p.rejected == nil {
			p.rejected = winner
		}
		winner.of.search.reject(winner.counts)
	}
	return nil, nil, nil
}

// cheapest returns the candidate that has enough nodes in all its trials at the least cost, if that beats rival.
func (p *planner) cheapest(ctx context.Context, rival *attempt) (*attempt, error) {
	for {
		var winner *attempt
		for _, z := range p.sizers {
			err := z.size(ctx)
			if err != nil && !errors.Is(err, errTooManyCandidates) {
				return nil, err
			}
			if own := z.cheapest(); own != nil && (winner == nil || own.compare(winner) < 0) {
				winner = own
			}
		}
		if winner == nil || rival != nil && !winner.undercuts(rival) {
			return nil, nil
		}
		if !winner.previewed {
			return winner, nil
		}
		err := winner.complete(ctx)
		if err != nil {
			return nil, err
		}
	}
}

// listCandidates sorts them by cost.
func (p *planner) listCandidates() {
	tried := p.attempts()
	slices.SortStableFunc(tried, (*attempt).compare)
	for _, a := range tried {
		p.Candidates = append(p.Candidates, a.Candidate)
	}
}
