package metrics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// Merge joins shards of one run and judges them together. A simulated seed counts once, unless it broke the first time.
// Every real trial counts, since a seed does not decide it.
// All must have the same input, target and version. The strictest of their flake limits applies.
// Results with a Shard get a verdict only if all of them are given, in order.
func Merge(first *Result, more ...*Result) (*Result, error) {
	shards := append([]*Result{first}, more...)
	run := first.Run
	run.Assumptions, run.Unanswered = nil, nil
	split := allShards(shards)
	if split {
		run.Shard = nil
	}
	var trials []Trial
	place := map[uint64]int{}
	for _, shard := range shards {
		err := first.SameRun(shard.Run)
		if err != nil {
			return nil, err
		}
		if run.MaxFlakeRate != nil && (shard.MaxFlakeRate == nil || *shard.MaxFlakeRate < *run.MaxFlakeRate) {
			run.MaxFlakeRate = shard.MaxFlakeRate
		}
		run.Interrupted = run.Interrupted || shard.Interrupted
		run.Replay = run.Replay && shard.Replay
		run.Unanswered = appendNew(run.Unanswered, shard.Unanswered)
		run.Assumptions = appendNew(run.Assumptions, withoutSensitivity(shard.Assumptions))
		for _, trial := range shard.unfold() {
			if i, seen := place[trial.Seed]; !seen || !run.Simulated() {
				place[trial.Seed] = len(trials)
				trials = append(trials, trial)
			} else if trials[i].Outcome == Broken {
				trials[i] = trial
			}
		}
	}
	tally := Tally{findings: slices.Clone(first.Findings)}
	pictured := map[Outcome]bool{}
	repeats := setRepeatsAside(trials)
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
	result := tally.Result(run)
	if split && run.Simulated() {
		result.pictureFrom(shards)
	}
	result.addRepeats(repeats)
	result.keepSensitivity(shards)
	result.SetBeside(first.Recorded)
	return result, nil
}

// Simulated reports whether a trial's seed decides all of it.
func (r Run) Simulated() bool { return r.Target == "sim" }

type repeat struct {
	seed  uint64
	value float64
}

// setRepeatsAside takes from the trials each measurement that an earlier trial of the same seed has too, as a Tally keeps one.
func setRepeatsAside(trials []Trial) map[Metric][]repeat {
	type slot struct {
		Metric
		seed uint64
	}
	repeats, taken := map[Metric][]repeat{}, map[slot]bool{}
	for i, trial := range trials {
		trials[i].Measurements = nil
		for _, m := range trial.Measurements {
			if taken[slot{m.Metric, trial.Seed}] {
				repeats[m.Metric] = append(repeats[m.Metric], repeat{trial.Seed, m.Value})
				continue
			}
			taken[slot{m.Metric, trial.Seed}] = true
			trials[i].Measurements = append(trials[i].Measurements, m)
		}
	}
	return repeats
}

func (r *Result) addRepeats(repeats map[Metric][]repeat) {
	for i := range r.Figures {
		f := &r.Figures[i]
		more := repeats[f.Metric]
		for _, again := range more[:min(len(more), maxSamples-len(f.Samples))] {
			if f.Repeats == nil {
				f.Repeats = map[uint64][]float64{}
			}
			f.Repeats[again.seed] = append(f.Repeats[again.seed], again.value)
		}
		f.sumUp()
	}
	r.Loads = loadsOf(r.Figures)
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
		return r.Shard.sameSplit(other.Shard)
	}
	for _, name := range slices.Sorted(maps.Keys(other.Params)) {
		if other.Params[name] != r.Params[name] {
			return fmt.Errorf("it is a result of another input: %s is %q, not %q", name, other.Params[name], r.Params[name])
		}
	}
	return fmt.Errorf("it is a result of another input: the scenario or its files differ (digest %s, not %s)", other.InputDigest,
		r.InputDigest)
}

// CauseOfEach returns the cause of each of r.Outcomes, or nil where it has none.
func (r *Result) CauseOfEach() []*Cause {
	// Merged real runs may have a seed several times, and with several outcomes.
	waiting := map[SeedOutcome][]*Cause{}
	for i, cause := range r.Causes {
		for _, seed := range cause.Seeds {
			trial := SeedOutcome{seed, cmp.Or(cause.Outcome, Failed)}
			waiting[trial] = append(waiting[trial], &r.Causes[i])
		}
	}
	causes := make([]*Cause, len(r.Outcomes))
	for i, trial := range r.Outcomes {
		if next := waiting[trial]; len(next) > 0 {
			causes[i], waiting[trial] = next[0], next[1:]
		}
	}
	return causes
}

// unfold is the reverse of a Tally, as far as a Result keeps its trials.
func (r *Result) unfold() []Trial {
	trials := make([]Trial, len(r.Outcomes))
	bySeed := make(map[uint64][]*Trial, len(trials))
	for i, cause := range r.CauseOfEach() {
		o := r.Outcomes[i]
		trials[i] = Trial{Seed: o.Seed, Outcome: o.Outcome}
		if cause != nil {
			trials[i].Why = cause.Explanation
		}
		bySeed[o.Seed] = append(bySeed[o.Seed], &trials[i])
	}
	for _, figure := range r.Figures {
		for seed, first := range figure.Samples {
			values := append([]float64{first}, figure.Repeats[seed]...)
			for i, trial := range bySeed[seed][:min(len(values), len(bySeed[seed]))] {
				trial.Measurements = append(trial.Measurements, Measurement{figure.Metric, values[i]})
			}
		}
	}
	for _, strike := range r.Strikes {
		strike.unfold(bySeed)
	}
	for i, detail := range r.Details {
		same := bySeed[detail.Seed]
		if j := slices.IndexFunc(same, func(t *Trial) bool { return t.Outcome == detail.Outcome }); j >= 0 {
			same[j].Detail = &r.Details[i]
		}
	}
	return trials
}

// unfold gives the hit back to its trials. Of several with one seed, it picks so that as many have failed.
func (s Strike) unfold(bySeed map[uint64][]*Trial) {
	failed := s.Failed
	for _, seed := range slices.SortedStableFunc(slices.Values(s.Seeds), func(a, b uint64) int { return len(bySeed[a]) - len(bySeed[b]) }) {
		free := slices.DeleteFunc(slices.Clone(bySeed[seed]), func(t *Trial) bool { return slices.Contains(t.Hits, s.Hit) })
		if len(free) == 0 {
			continue
		}
		trial := free[max(0, slices.IndexFunc(free, func(t *Trial) bool { return (t.Outcome == Failed) == (failed > 0) }))]
		trial.Hits = append(trial.Hits, s.Hit)
		if trial.Outcome == Failed {
			failed--
		}
	}
}
