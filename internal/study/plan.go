package study

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sort"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// maxRejections bounds how often a plan moves on from a winner that fails on fresh seeds or is over its budget.
const maxRejections = 25

var errTooManyCandidates = errors.New("the search has reached the limit of 1,000 candidates")

// Planning asks for the cheapest node counts, within each pool's min and max, that meet a scenario's expectations.
type Planning struct {
	Scenario *spec.Scenario
	// ScaleQuota makes Kueue's quotas follow the pools.
	ScaleQuota bool
	Seed       uint64
}

type planner struct {
	*session
	scenario  *spec.Scenario
	pools     []spec.NodePool
	low, high counts
	prices    prices
	tried     []*attempt
}

type attempt struct {
	counts counts
	metrics.Candidate
}

// Plan searches for the cheapest candidate, confirms it, and says what binds it.
func Plan(ctx context.Context, planning Planning, runner Runner) (*metrics.Study, error) {
	p := &planner{session: newSession(metrics.KindPlan, runner, planning.Seed), scenario: planning.Scenario, pools: planning.Scenario.Environment.NodePools}
	p.QuotaScaled = planning.ScaleQuota
	for _, pool := range p.pools {
		p.low, p.high, p.prices = append(p.low, pool.Min), append(p.high, pool.Max), append(p.prices, pool.PricePerHour)
		if pool.Min < pool.Max {
			p.Varied = append(p.Varied, pool.Name)
		}
	}
	if err := p.checkQuestion(); err != nil {
		return nil, err
	}
	err := p.solve(ctx)
	p.listCandidates()
	return p.finish(err)
}

func (p *planner) checkQuestion() error {
	if len(p.Varied) == 0 {
		return input.Errorf("the scenario has no node pool to size").WithMend("give a pool under environment.nodePools a min, and a max above it")
	}
	if len(expectations(p.scenario)) == 0 && !slices.ContainsFunc(p.scenario.Steps, hasDeadline) {
		return input.Errorf("the scenario expects nothing, so any number of nodes would do").WithMend("add an expect step, such as one on queues['NAME'].waitP95")
	}
	if p.QuotaScaled && len(quotaHolders(p.scenario)) == 0 {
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

func (p *planner) solve(ctx context.Context) error {
	s := &search{prices: p.prices, try: func(c counts) (bool, error) { return p.hasEnoughNodes(ctx, c) }}
	var first *attempt
	for range maxRejections {
		cheapest, err := s.cheapest(p.low, p.high)
		exhausted := errors.Is(err, errTooManyCandidates)
		if err != nil && !exhausted {
			return err
		}
		if cheapest == nil {
			break
		}
		winner := p.attemptAt(cheapest)
		if confirmed, err := p.confirmWinner(ctx, winner); err != nil {
			return err
		} else if confirmed && exhausted {
			p.Verdict.Reason = fmt.Sprintf("these counts hold, on fresh seeds too; %v, so cheaper ones may exist", errTooManyCandidates)
			return nil
		} else if confirmed {
			return p.explainBest(ctx, cheapest)
		}
		if first == nil {
			first = winner
		}
		s.reject(cheapest)
	}
	return p.explainNone(ctx, first)
}

var mentionsCost = regexp.MustCompile(`(^|[^\w.'"])cost\b`)

// hasEnoughNodes runs a candidate. A budget is the one expectation that more nodes can break,
// so where there is one, a candidate that fails runs again with its nodes free of charge.
func (p *planner) hasEnoughNodes(ctx context.Context, c counts) (bool, error) {
	if len(p.tried) == spec.MaxCandidates {
		return false, errTooManyCandidates
	}
	a, err := p.try(ctx, c)
	if err != nil {
		return false, err
	}
	if enough := a.Verdict.Status == metrics.Holds; enough || !slices.ContainsFunc(expectations(p.scenario), mentionsCost.MatchString) {
		return enough, nil
	}
	batch, err := p.batch(c, p.QuotaScaled)
	if err != nil {
		return false, err
	}
	batch.Label += " without prices"
	for i := range batch.Scenario.Environment.NodePools {
		batch.Scenario.Environment.NodePools[i].PricePerHour = 0
	}
	result, err := p.run(ctx, batch)
	return err == nil && holds(result), err
}

func (p *planner) attemptAt(c counts) *attempt {
	if i := slices.IndexFunc(p.tried, func(a *attempt) bool { return slices.Equal(a.counts, c) }); i >= 0 {
		return p.tried[i]
	}
	return nil
}

func (p *planner) try(ctx context.Context, c counts) (*attempt, error) {
	if a := p.attemptAt(c); a != nil {
		return a, nil
	}
	batch, err := p.batch(c, p.QuotaScaled)
	if err != nil {
		return nil, err
	}
	// If the largest fails, its rate is what the user gets to see.
	if slices.Equal(c, p.high) {
		batch.GiveUpAt = 0
	}
	result, err := p.run(ctx, batch)
	if err != nil {
		return nil, err
	}
	a := &attempt{c, p.candidate(c, result)}
	p.tried = append(p.tried, a)
	return a, nil
}

func (p *planner) confirmWinner(ctx context.Context, winner *attempt) (bool, error) {
	if winner.Verdict.Status != metrics.Holds {
		return false, nil
	}
	batch, err := p.batch(winner.counts, p.QuotaScaled)
	if err != nil {
		return false, err
	}
	result, err := p.confirm(ctx, batch)
	if err != nil {
		return false, err
	}
	if !holds(result) {
		winner.Unconfirmed, winner.Cause = &result.Trials, topCause(result, metrics.Failed)
		return false, nil
	}
	p.Best = new(p.candidate(winner.counts, result))
	p.Verdict = metrics.Verdict{Status: metrics.Holds, Reason: "these are the cheapest counts that hold, on fresh seeds too"}
	return true, nil
}

// batch sizes the pools. A pool that autoscales keeps doing so, with the count as its maximum.
func (p *planner) batch(c counts, scaleQuota bool) (Batch, error) {
	sized := *p.scenario
	sized.Environment.NodePools = slices.Clone(p.pools)
	for i, count := range c {
		pool := &sized.Environment.NodePools[i]
		if pool.Max = count; !pool.Autoscale || pool.Count > count {
			pool.Count = count
		}
	}
	batch := Batch{Scenario: &sized, Seed: p.seed, Label: p.label(c), GiveUpAt: fatalFailures(&sized)}
	var err error
	if scaleQuota {
		batch.Scenario, err = withScaledQuota(&sized)
	}
	return batch, err
}

// fatalFailures is the fewest failures after which a scenario cannot hold, whatever its other trials do.
func fatalFailures(scenario *spec.Scenario) int {
	if scenario.MaxFlakeRate == nil {
		return 1
	}
	return max(1, sort.Search(scenario.Trials, func(failed int) bool {
		return metrics.NewTrials(failed, scenario.Trials).Interval[1] > float64(*scenario.MaxFlakeRate)
	}))
}

func (p *planner) byName(c counts) map[string]int {
	named := map[string]int{}
	for i, pool := range p.pools {
		named[pool.Name] = c[i]
	}
	return named
}

func (p *planner) label(c counts) string { return label(p.Varied, p.byName(c)) }

func (p *planner) candidate(c counts, result *metrics.Result) metrics.Candidate {
	candidate := newCandidate(result)
	candidate.NodePools, candidate.PricePerHour = p.byName(c), new(p.prices.of(c))
	for _, figure := range result.Figures {
		if figure.Scope == metrics.ScopePool && figure.Name == "cost" {
			candidate.Cost = new(ptr.Deref(candidate.Cost, 0) + figure.Mean)
		}
	}
	candidate.WaitP95 = highestMedian(result, metrics.ScopeQueue, metrics.WaitP95)
	candidate.Current = true
	for i, pool := range p.pools {
		now := pool.Count
		if pool.Autoscale {
			now = pool.Max
		}
		candidate.Current = candidate.Current && c[i] == now
	}
	return candidate
}

// listCandidates sorts them by price, and marks those that do better than every cheaper one.
func (p *planner) listCandidates() {
	slices.SortFunc(p.tried, func(a, b *attempt) int { return p.prices.compare(a.counts, b.counts) })
	queued := slices.ContainsFunc(p.tried, func(a *attempt) bool { return a.WaitP95 != nil })
	var least *float64
	for _, a := range p.tried {
		badness := &a.Trials.Rate
		if queued {
			badness = a.WaitP95
		}
		if a.Frontier = badness != nil && a.Trials.Total > 0 && (least == nil || *badness < *least); a.Frontier {
			least = badness
		}
		p.Candidates = append(p.Candidates, a.Candidate)
	}
}
