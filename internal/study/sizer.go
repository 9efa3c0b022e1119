package study

import (
	"context"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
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
	planner *planner
	// pools are the scenario's own, and then one that autoscales for each limit, with a step of that as its node.
	pools     []spec.NodePool
	limits    []model.Limit
	varied    []string
	low, high counts
	// prices are the pools' own, and standing has 0 for those that autoscale.
	prices, standing prices

	search search
	tried  []*attempt
	// swept means that every candidate that could be cheaper than the cheapest so far was tried.
	swept bool
}

func newSizer(p *planner, v variant) *sizer {
	z := &sizer{variant: v, planner: p, pools: slices.Clone(v.scenario.Environment.NodePools)}
	for _, provisioning := range all.Provisioning {
		z.limits = append(z.limits, provisioning.Limits(v.scenario)...)
	}
	for _, limit := range z.limits {
		z.pools = append(z.pools, spec.NodePool{Name: limit.Pool, Max: limit.Steps, Autoscale: true, PricePerHour: limit.PricePerHour})
	}
	for i, pool := range z.pools {
		z.low, z.high = append(z.low, pool.Min), append(z.high, pool.Max)
		z.prices, z.standing = append(z.prices, pool.PricePerHour), append(z.standing, pool.PricePerHour)
		if pool.Autoscale {
			z.standing[i] = 0
		}
		if pool.Min < pool.Max {
			z.varied = append(z.varied, z.nameOf(i))
		}
	}
	return z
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
	enough := a.previewed || a.Verdict.Status == metrics.Holds
	if enough || !slices.ContainsFunc(expectations(z.scenario), mentionsCost.MatchString) {
		return enough, nil
	}
	batch, err := z.batch(c)
	if err != nil {
		return false, err
	}
	batch.Label += " without prices"
	batch.Scenario.Environment.Karpenter.Unbilled = true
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
	a := &attempt{of: z, counts: c}
	err := a.preview(ctx)
	if err != nil {
		return nil, err
	}
	z.tried = append(z.tried, a)
	return a, nil
}

// sized is the scenario with these counts. A pool that autoscales keeps doing so, with the count as its maximum.
func (z *sizer) sized(c counts) (*spec.Scenario, error) {
	sized, own := *z.scenario, len(z.pools)-len(z.limits)
	sized.Environment.NodePools = slices.Clone(z.pools[:own])
	for i, count := range c[:own] {
		pool := &sized.Environment.NodePools[i]
		pool.Max = count
		if !pool.Autoscale || pool.Count > count {
			pool.Count = count
		}
	}
	if len(z.limits) == 0 {
		return &sized, nil
	}
	return sized.WithFields(func(m *spec.Manifest) map[string]string {
		fields := map[string]string{}
		for i, limit := range z.limits {
			if path := limit.Path(m); path != "" {
				fields[path] = view.Quantity(limit.Resource, int64(c[own+i])*limit.Step).String()
			}
		}
		return fields
	})
}

func (z *sizer) batch(c counts) (Batch, error) {
	scenario, err := z.sized(c)
	batch := Batch{Scenario: scenario, Seed: z.planner.seed, Label: z.labelOf(c), GiveUpAt: fatalFailures(z.scenario)}
	if err != nil || !z.scaled {
		return batch, err
	}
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
	for i := range z.pools {
		amount := c[i]
		if limit := z.limitOf(i); limit != nil {
			amount = int(view.Quantity(limit.Resource, int64(c[i])*limit.Step).Value())
		}
		named[z.nameOf(i)] = amount
	}
	return named
}

// limitOf is nil for one of the scenario's own pools.
func (z *sizer) limitOf(pool int) *model.Limit {
	if i := pool - len(z.pools) + len(z.limits); i >= 0 {
		return &z.limits[i]
	}
	return nil
}

func (z *sizer) nameOf(pool int) string {
	if limit := z.limitOf(pool); limit != nil {
		return limit.Pool + ".limits." + string(limit.Resource)
	}
	return z.pools[pool].Name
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
