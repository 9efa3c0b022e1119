package study

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

func (p *planner) addLimit(kind metrics.LimitKind, pool, format string, args ...any) {
	p.Limits = append(p.Limits, metrics.Limit{Kind: kind, Pool: pool, Message: fmt.Sprintf(format, args...)})
}

func (a *attempt) failure() string {
	if a.Unconfirmed != nil {
		return "on fresh seeds, " + cmp.Or(a.Cause, "too few trials were judged")
	}
	if a.Verdict.Status == metrics.Fails {
		return a.Cause
	}
	return strings.TrimSuffix(a.Verdict.Reason+"; "+a.Cause, "; ")
}

// explainBest says for each pool what would go wrong with one node fewer.
func (p *planner) explainBest(ctx context.Context, best counts) error {
	for i, pool := range p.pools {
		if pool.Min == pool.Max {
			continue
		}
		if best[i] == pool.Min {
			p.addLimit(metrics.LimitMin, pool.Name, "%s is at its min of %d", pool.Name, pool.Min)
			continue
		}
		fewer := best.with(i, best[i]-1)
		if p.attemptAt(fewer) == nil && len(p.tried) == spec.MaxCandidates {
			continue
		}
		a, err := p.try(ctx, fewer)
		if err != nil {
			return err
		}
		if a.Verdict.Status == metrics.Holds && a.Unconfirmed == nil {
			p.addLimit(metrics.LimitExpectation, pool.Name, "%s holds on the first seeds although a larger candidate fails, so the margin is thin; run more trials", p.label(fewer))
		} else {
			p.addLimit(metrics.LimitExpectation, pool.Name, "with %s: %s", p.label(fewer), a.failure())
		}
	}
	return nil
}

// explainNone says what still fails. Rejected is the cheapest candidate that had enough nodes, if any.
func (p *planner) explainNone(ctx context.Context, rejected *attempt) error {
	largest := p.attemptAt(p.high)
	p.Verdict = metrics.Verdict{Status: metrics.Fails, Reason: "no counts within the pools' min and max hold"}
	if rejected != nil {
		p.Verdict.Reason = "the counts that have enough nodes fail all the same"
		p.addLimit(metrics.LimitExpectation, "", "with %s: %s", p.label(rejected.counts), rejected.failure())
		return nil
	}
	if largest.Verdict.Status != metrics.Fails {
		p.Verdict = largest.Verdict
		p.Verdict.Reason = "no counts are shown to hold: " + p.Verdict.Reason
	}
	p.addLimit(metrics.LimitExpectation, "", "with every pool at its max (%s): %s", p.label(p.high), largest.failure())
	if p.QuotaScaled || largest.Trials.Failed == 0 {
		return nil
	}
	return p.blameQuota(ctx)
}

// blameQuota tries the largest candidate again with quota for all its nodes, if it has less.
func (p *planner) blameQuota(ctx context.Context) error {
	batch, err := p.batch(p.high, false)
	if err != nil {
		return err
	}
	var short []string
	for _, q := range flavorQuotas(batch.Scenario) {
		if q.nominal < q.capacity {
			short = append(short, q.String())
		}
	}
	if len(short) == 0 {
		return nil
	}
	if batch, err = p.batch(p.high, true); err != nil {
		return err
	}
	batch.Label += " with scaled quota"
	result, err := p.run(ctx, batch)
	if err != nil {
		return err
	}
	if holds(result) {
		p.Verdict.Reason = "quota binds, and not nodes"
		p.addLimit(metrics.LimitQuota, "", "%s; with quota for every node it holds, so raise the quota, or plan with --scale-quota", strings.Join(short, "; "))
	}
	return nil
}
