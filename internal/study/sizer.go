package study

import (
	"cmp"
	"context"
	"math"
	"regexp"
	"slices"
	"sort"
	"strings"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// variant is the scenario for one choice of all that is not a node count.
type variant struct {
	scenario *spec.Scenario
	params   map[string]string
	label    string
	// current means that the params are the scenario's own, and scaled that its quotas follow the pools.
	current, scaled bool
}

// sizer tries node counts for one variant.
type sizer struct {
	variant
	planner   *planner
	pools     []spec.NodePool
	varied    []string
	low, high counts
	// prices are the pools' own, and standing has 0 for those that autoscale.
	prices, standing prices

	search search
	tried  []*attempt
	// swept means that every candidate that could be cheaper than the cheapest so far was tried.
	swept bool
}

// attempt is a candidate that was run on the shared seeds.
type attempt struct {
	metrics.Candidate
	of     *sizer
	counts counts
	// poolCosts are each pool's part of Cost.
	poolCosts []float64
}

func newSizer(p *planner, v variant) *sizer {
	z := &sizer{variant: v, planner: p, pools: v.scenario.Environment.NodePools}
	for i, pool := range z.pools {
		z.low, z.high = append(z.low, pool.Min), append(z.high, pool.Max)
		z.prices, z.standing = append(z.prices, pool.PricePerHour), append(z.standing, pool.PricePerHour)
		if pool.Autoscale {
			z.standing[i] = 0
		}
		if pool.Min < pool.Max {
			z.varied = append(z.varied, pool.Name)
		}
	}
	return z
}

// rounded keeps equal costs equal, in whatever order they add up.
func rounded(cost float64) float64 { return math.Round(cost*1e4) / 1e4 }

func (a *attempt) cost() float64 { return rounded(ptr.Deref(a.Cost, 0)) }

// compare orders by what the run cost, then as prices do, and then puts the current params first.
func (a *attempt) compare(b *attempt) int {
	order := cmp.Or(cmp.Compare(a.cost(), b.cost()), cmp.Compare(*a.PricePerHour, *b.PricePerHour), cmp.Compare(a.counts.sum(), b.counts.sum()))
	switch {
	case order != 0:
		return order
	case a.of == b.of:
		return slices.Compare(a.counts, b.counts)
	case a.of.current:
		return -1
	case b.of.current:
		return 1
	}
	return 0
}

// undercuts reports whether a saves enough to be worth a mention: a hundredth of the cost or, with no prices, a node.
func (a *attempt) undercuts(b *attempt) bool {
	return a.cost() < 0.99*b.cost() || a.cost() == 0 && a.counts.sum() < b.counts.sum()
}

// cheapest is nil if no candidate had enough nodes.
func (z *sizer) cheapest() *attempt {
	var best *attempt
	for _, c := range z.search.enough {
		if a := z.attemptAt(c); best == nil || a.compare(best) < 0 {
			best = a
		}
	}
	return best
}

var mentionsCost = regexp.MustCompile(`(^|[^\w.'"])cost\b`)

// hasEnoughNodes runs a candidate. A budget is the one expectation that more nodes can break,
// so where there is one, a candidate that fails runs again with its nodes free of charge.
func (z *sizer) hasEnoughNodes(ctx context.Context, c counts) (bool, error) {
	a, err := z.try(ctx, c)
	if err != nil {
		return false, err
	}
	if enough := a.Verdict.Status == metrics.Holds; enough || !slices.ContainsFunc(expectations(z.scenario), mentionsCost.MatchString) {
		return enough, nil
	}
	batch, err := z.batch(c)
	if err != nil {
		return false, err
	}
	batch.Label += " without prices"
	for i := range batch.Scenario.Environment.NodePools {
		batch.Scenario.Environment.NodePools[i].PricePerHour = 0
	}
	result, err := z.planner.run(ctx, batch)
	return err == nil && holds(result), err
}

func (z *sizer) attemptAt(c counts) *attempt {
	if i := slices.IndexFunc(z.tried, func(a *attempt) bool { return slices.Equal(a.counts, c) }); i >= 0 {
		return z.tried[i]
	}
	return nil
}

func (z *sizer) try(ctx context.Context, c counts) (*attempt, error) {
	if a := z.attemptAt(c); a != nil {
		return a, nil
	}
	if z.planner.exhausted() {
		return nil, errTooManyCandidates
	}
	batch, err := z.batch(c)
	if err != nil {
		return nil, err
	}
	// If the largest fails, its rate is what the user gets to see.
	if slices.Equal(c, z.high) {
		batch.GiveUpAt = 0
	}
	result, err := z.planner.run(ctx, batch)
	if err != nil {
		return nil, err
	}
	a := &attempt{Candidate: z.candidate(c, result), of: z, counts: c, poolCosts: make([]float64, len(c))}
	for i, pool := range z.pools {
		if cost := figureOf(result, metrics.Metric{Scope: metrics.ScopePool, Subject: pool.Name, Name: metrics.Cost, Unit: metrics.Money}); cost != nil {
			a.poolCosts[i] = cost.Mean
		}
	}
	z.tried = append(z.tried, a)
	return a, nil
}

// confirm returns the candidate's result on fresh seeds, or nil if it does not hold on both sets.
func (a *attempt) confirm(ctx context.Context) (*metrics.Result, error) {
	if a.Verdict.Status != metrics.Holds {
		return nil, nil
	}
	batch, err := a.of.batch(a.counts)
	if err != nil {
		return nil, err
	}
	result, err := a.of.planner.confirm(ctx, batch)
	if err != nil || holds(result) {
		return result, err
	}
	a.Unconfirmed, a.Cause = &result.Trials, topCause(result, metrics.Failed)
	return nil, nil
}

// confirmed is the candidate as it fared on fresh seeds.
func (a *attempt) confirmed(result *metrics.Result) metrics.Candidate {
	candidate := a.of.candidate(a.counts, result)
	if a.of.scaled {
		candidate.Quotas = quotaChanges(a.of.sized(a.counts))
	}
	return candidate
}

// sized is the scenario with these counts. A pool that autoscales keeps doing so, with the count as its maximum.
func (z *sizer) sized(c counts) *spec.Scenario {
	sized := *z.scenario
	sized.Environment.NodePools = slices.Clone(z.pools)
	for i, count := range c {
		pool := &sized.Environment.NodePools[i]
		pool.Max = count
		if !pool.Autoscale || pool.Count > count {
			pool.Count = count
		}
	}
	return &sized
}

func (z *sizer) batch(c counts) (Batch, error) {
	batch := Batch{Scenario: z.sized(c), Seed: z.planner.seed, Label: z.labelOf(c), GiveUpAt: fatalFailures(z.scenario)}
	if !z.scaled {
		return batch, nil
	}
	var err error
	batch.Label += " with scaled quota"
	batch.Scenario, err = withScaledQuota(batch.Scenario)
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

func (z *sizer) byName(c counts) map[string]int {
	named := map[string]int{}
	for i, pool := range z.pools {
		named[pool.Name] = c[i]
	}
	return named
}

func (z *sizer) labelOf(c counts) string {
	return strings.TrimSpace(z.label + " " + label(z.varied, z.byName(c)))
}

func (z *sizer) candidate(c counts, result *metrics.Result) metrics.Candidate {
	candidate := newCandidate(result)
	candidate.Params, candidate.NodePools, candidate.PricePerHour = z.params, z.byName(c), new(z.prices.of(c))
	candidate.Current = z.current
	for i, pool := range z.pools {
		now := pool.Count
		if pool.Autoscale {
			now = pool.Max
		}
		candidate.Current = candidate.Current && c[i] == now
	}
	return candidate
}
