package metrics

import (
	"fmt"
	"maps"
	"slices"
)

// Merge joins shards of one run and judges them together. A seed counts once, unless it broke the first time.
// All must have the same input, target and version. The strictest of their flake limits applies.
func Merge(first *Result, more ...*Result) (*Result, error) {
	shards := append([]*Result{first}, more...)
	run := first.Run
	run.Assumptions = nil
	var trials []Trial
	place := map[uint64]int{}
	for _, shard := range shards {
		if err := first.SameRun(shard.Run); err != nil {
			return nil, err
		}
		if run.MaxFlakeRate != nil && (shard.MaxFlakeRate == nil || *shard.MaxFlakeRate < *run.MaxFlakeRate) {
			run.MaxFlakeRate = shard.MaxFlakeRate
		}
		run.Interrupted = run.Interrupted || shard.Interrupted
		run.Assumptions = appendNew(run.Assumptions, shard.Assumptions)
		for _, trial := range shard.unfold() {
			if i, seen := place[trial.Seed]; !seen {
				place[trial.Seed] = len(trials)
				trials = append(trials, trial)
			} else if trials[i].Outcome == Broken {
				trials[i] = trial
			}
		}
	}
	var tally Tally
	pictured := map[Outcome]bool{}
	for _, trial := range trials {
		if pictured[trial.Outcome] {
			trial.Detail = nil
		} else if trial.Detail != nil {
			pictured[trial.Outcome] = true
		}
		tally.Add(trial)
	}
	for _, shard := range shards {
		tally.rejected = appendNew(tally.rejected, shard.Rejected)
		tally.findings = appendNew(tally.findings, shard.Findings)
	}
	return tally.Result(run), nil
}

// SameRun says why other's trials cannot be counted with r's, or returns nil.
func (r Run) SameRun(other Run) error {
	switch {
	case r.Scenario != other.Scenario:
		return fmt.Errorf("it is a result of the scenario %q, not %q", other.Scenario, r.Scenario)
	case r.Target != other.Target:
		return fmt.Errorf("it ran on the target %q, not %q", other.Target, r.Target)
	case r.Version != other.Version:
		return fmt.Errorf("it was made by raysim %s, not %s", other.Version, r.Version)
	case r.InputDigest == other.InputDigest:
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(other.Params)) {
		if other.Params[name] != r.Params[name] {
			return fmt.Errorf("it is a result of another input: %s is %q, not %q", name, other.Params[name], r.Params[name])
		}
	}
	return fmt.Errorf("it is a result of another input: the scenario or its files differ (digest %s, not %s)", other.InputDigest, r.InputDigest)
}

// unfold is the reverse of a Tally, as far as a Result keeps its trials.
func (r *Result) unfold() []Trial {
	trials := make([]Trial, len(r.Outcomes))
	bySeed := make(map[uint64]*Trial, len(trials))
	for i, o := range r.Outcomes {
		trials[i] = Trial{Seed: o.Seed, Outcome: o.Outcome}
		if bySeed[o.Seed] == nil {
			bySeed[o.Seed] = &trials[i]
		}
	}
	for _, cause := range r.Causes {
		for _, seed := range cause.Seeds {
			if trial := bySeed[seed]; trial != nil {
				trial.Why = cause.Explanation
			}
		}
	}
	for _, figure := range r.Figures {
		for seed, value := range figure.Samples {
			if trial := bySeed[seed]; trial != nil {
				trial.Measurements = append(trial.Measurements, Measurement{figure.Metric, value})
			}
		}
	}
	for i, detail := range r.Details {
		if trial := bySeed[detail.Seed]; trial != nil {
			trial.Detail = &r.Details[i]
		}
	}
	return trials
}
