package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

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
func (p *planner) explainBest(ctx context.Context, best *attempt) error {
	z := best.of
	for i, pool := range z.pools {
		if pool.Min == pool.Max {
			continue
		}
		if best.counts[i] == pool.Min {
			p.addLimit(metrics.LimitMin, pool.Name, "%s is at its min of %d", pool.Name, pool.Min)
			continue
		}
		fewer := best.counts.with(i, best.counts[i]-1)
		a, err := z.try(ctx, fewer)
		if err == nil {
			err = a.complete(ctx)
		}
		switch {
		case errors.Is(err, errTooManyCandidates):
		case err != nil:
			return err
		case a.Verdict.Status != metrics.Holds || a.Unconfirmed != nil:
			p.addLimit(metrics.LimitExpectation, pool.Name, "with %s: %s", z.labelOf(fewer), a.failure())
		case a.cost() > best.cost():
			p.addLimit(metrics.LimitCost, pool.Name, "%s holds too, but its run costs %.6g in place of %.6g",
				z.labelOf(fewer), a.cost(), best.cost())
		default:
			p.addLimit(metrics.LimitExpectation, pool.Name,
				"%s holds on the first seeds although a larger candidate fails, so the margin is thin; run more trials", z.labelOf(fewer))
		}
	}
	return nil
}

// explainNone says what still fails.
func (p *planner) explainNone() {
	p.Verdict = metrics.Verdict{Status: metrics.Fails, Reason: "no counts within the pools' min and max hold"}
	if a := p.rejected; a != nil {
		p.Verdict.Reason = "the counts that have enough nodes fail all the same"
		p.addLimit(metrics.LimitExpectation, "", "with %s: %s", a.of.labelOf(a.counts), a.failure())
		return
	}
	for _, z := range p.sizers {
		largest := z.attemptAt(z.high)
		if largest == nil {
			continue
		}
		if largest.Verdict.Status != metrics.Fails {
			p.Verdict = largest.Verdict
			p.Verdict.Reason = "no counts are shown to hold: " + p.Verdict.Reason
		}
		p.addLimit(metrics.LimitExpectation, "", "with every pool at its max (%s): %s", z.labelOf(z.high), largest.failure())
	}
}

// tryScaledQuota plans again with quota that follows the nodes, and says so if that beats the winner, which may be nil.
func (p *planner) tryScaledQuota(ctx context.Context, winner *attempt) error {
	// The same fresh seeds as with --scale-quota, so that the answer is the same. No scaled candidate has met them.
	p.confirmations = 0
	scaled := &planner{session: p.session, unlisted: true}
	for _, z := range p.sizers {
		v := z.variant
		if _, scalable := unusedQuota(v.scenario); scalable {
			v.scaled = true
			scaled.sizers = append(scaled.sizers, newSizer(scaled, v))
		}
	}
	better, result, err := scaled.solve(ctx, winner)
	if err != nil || better == nil {
		return err
	}
	candidate, z := better.confirmed(result), better.of
	if len(candidate.Quotas) == 0 {
		return nil
	}
	p.WithScaledQuota = &candidate
	if winner != nil {
		saving := "has fewer nodes"
		if better.cost() > 0 {
			saving = fmt.Sprintf("costs %s less", metrics.Percent(1-better.cost()/winner.cost()))
		}
		p.addLimit(metrics.LimitQuota, "", "with quota that follows the nodes, %s holds too, and %s", z.labelOf(better.counts), saving)
		return nil
	}
	facts, _ := unusedQuota(z.scenario)
	if p.Verdict.Status == metrics.Fails {
		p.Verdict.Reason = "quota binds, and not nodes"
	}
	facts = append(facts, fmt.Sprintf("with quota that follows the nodes, %s holds", z.labelOf(better.counts)))
	p.addLimit(metrics.LimitQuota, "", "%s", strings.Join(facts, "; "))
	return nil
}
