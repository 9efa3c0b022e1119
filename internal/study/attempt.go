package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/metrics"
)

// attempt is a candidate that was run on the shared seeds.
type attempt struct {
	metrics.Candidate
	of     *sizer
	counts counts
	// poolCosts are each pool's part of Cost.
	poolCosts []float64
	// previewed means that it passed its first trials, and that the others wait until it is the cheapest.
	previewed bool
}

// rounded keeps equal costs equal, in whatever order they add up.
func rounded(cost float64) float64 { return math.Round(cost*1e4) / 1e4 }

func (a *attempt) cost() float64 { return rounded(ptr.Deref(a.Cost, 0)) }

// compare orders by what the run cost, then as prices do, and then puts the current params first.
func (a *attempt) compare(b *attempt) int {
	order := cmp.Or(cmp.Compare(a.cost(), b.cost()), cmp.Compare(*a.PricePerHour, *b.PricePerHour),
		cmp.Compare(a.counts.sum(), b.counts.sum()))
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

// previewTrials are enough to rank a candidate whose bill hardly varies or is far from the least, and to give the figures of one
// that fails a range.
const previewTrials = 4

// preview plays the first trials, and all of them unless those settle the candidate's place for now.
func (a *attempt) preview(ctx context.Context) error {
	if a.of.scenario.Trials <= 2*previewTrials {
		return a.playAll(ctx)
	}
	batch, err := a.batch()
	if err != nil {
		return err
	}
	fatal := batch.GiveUpAt
	batch.Scenario.Trials = previewTrials
	result, err := a.run(ctx, batch)
	if err != nil {
		return err
	}
	passed := result.Trials.Total == previewTrials && result.Trials.Failed == 0
	a.previewed = passed && (hasSteadyBill(result) || a.of.planner.outbids(result))
	if gaveUp := fatal > 0 && result.Trials.Failed >= fatal; !gaveUp && !a.previewed {
		return a.playAll(ctx)
	}
	a.record(result)
	if a.previewed {
		a.Verdict = metrics.Verdict{
			Status: metrics.Unproven, Reason: "it passed its first trials, and only the cheapest such candidate plays them all",
		}
	}
	return nil
}

// run does not give up on a short batch whose figures will be shown.
func (a *attempt) run(ctx context.Context, batch Batch) (*metrics.Result, error) {
	if batch.Scenario.Trials <= previewTrials && !a.of.planner.unlisted {
		batch.GiveUpAt = 0
	}
	return a.of.planner.run(ctx, batch)
}

func hasSteadyBill(result *metrics.Result) bool {
	bill := figureOf(result, metrics.Bill)
	return bill == nil || bill.P95-bill.P5 <= bill.Mean/1000
}

// outbids reports whether a candidate that holds was cheaper in nearly all of its trials than this one in any.
func (p *planner) outbids(result *metrics.Result) bool {
	bill := figureOf(result, metrics.Bill)
	return slices.ContainsFunc(p.attempts(), func(rival *attempt) bool {
		return (rival.previewed || rival.Verdict.Status == metrics.Holds) && rival.CostRange != nil && rival.CostRange[1] < bill.P5
	})
}

func (a *attempt) playAll(ctx context.Context) error {
	batch, err := a.batch()
	if err != nil {
		return err
	}
	result, err := a.run(ctx, batch)
	if err != nil {
		return err
	}
	a.previewed = false
	a.record(result)
	return nil
}

// complete plays the trials that a preview left out, and tells the search if they change the answer.
func (a *attempt) complete(ctx context.Context) error {
	if !a.previewed {
		return nil
	}
	err := a.playAll(ctx)
	if err != nil {
		return err
	}
	enough, err := a.of.hasEnoughNodes(ctx, a.counts)
	if err == nil && !enough {
		a.of.search.reject(a.counts)
	}
	return err
}

func (a *attempt) batch() (Batch, error) {
	batch, err := a.of.batch(a.counts)
	// If the largest fails, its rate is what the user gets to see.
	if slices.Equal(a.counts, a.of.high) {
		batch.GiveUpAt = 0
	}
	return batch, err
}

func (a *attempt) record(result *metrics.Result) {
	a.Candidate, a.poolCosts = a.of.candidate(a.counts, result), make([]float64, len(a.counts))
	for i, pool := range a.of.pools {
		cost := figureOf(result, metrics.Metric{Scope: metrics.ScopePool, Subject: pool.Name, Name: metrics.Cost, Unit: metrics.Money})
		if cost != nil {
			a.poolCosts[i] = cost.Mean
		}
	}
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
	if !a.of.scaled {
		return candidate
	}
	// These counts have been sized and played before.
	if sized, err := a.of.sized(a.counts); err == nil {
		candidate.Quotas = quotaChanges(sized)
	}
	return candidate
}
