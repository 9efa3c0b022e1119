package metrics

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Trial is all that one trial reports.
type Trial struct {
	Seed    uint64
	Outcome Outcome
	// Why is empty for a trial that passed.
	Why          Explanation
	Rejected     []Rejection
	Findings     []Finding
	Assumptions  []Assumption
	Unanswered   []string
	Hits         []Hit
	Measurements []Measurement
	Detail       *Detail
}

// maxRemarks bounds the rejections and the findings of a result, since both can carry generated names.
const maxRemarks = 200

// Tally folds trials into a Result. The same trials in the same order give the same Result.
// The zero Tally is ready to use.
type Tally struct {
	outcomes []SeedOutcome
	counts   map[Outcome]int
	causes   []*Cause
	byKey    map[causeKey]*Cause
	rejected []Rejection
	findings []Finding
	assumed  []Assumption
	open     []string
	strikes  []strike
	samples  map[Metric]map[uint64]float64
	details  []Detail
}

// strike has the number of the last trial that it counted, which may have the same hit again.
type strike struct {
	Strike
	last int
}

type causeKey struct {
	outcome Outcome
	key     string
}

// Add counts one trial.
func (t *Tally) Add(trial Trial) {
	if t.counts == nil {
		t.counts, t.byKey, t.samples = map[Outcome]int{}, map[causeKey]*Cause{}, map[Metric]map[uint64]float64{}
	}
	t.outcomes = append(t.outcomes, SeedOutcome{trial.Seed, trial.Outcome})
	t.counts[trial.Outcome]++
	if trial.Outcome != Passed {
		t.addCause(trial)
	}
	t.rejected = appendNew(t.rejected, trial.Rejected)
	t.findings = appendNew(t.findings, trial.Findings)
	t.assumed = appendNew(t.assumed, trial.Assumptions)
	t.open = appendNew(t.open, trial.Unanswered)
	for _, hit := range trial.Hits {
		t.addHit(hit, trial)
	}
	for _, m := range trial.Measurements {
		if t.samples[m.Metric] == nil {
			t.samples[m.Metric] = map[uint64]float64{}
		}
		if samples := t.samples[m.Metric]; len(samples) < maxSamples {
			samples[trial.Seed] = m.Value
		}
	}
	if trial.Detail != nil {
		t.details = append(t.details, *trial.Detail)
	}
}

func (t *Tally) addCause(trial Trial) {
	key := causeKey{trial.Outcome, trial.Why.Key}
	cause := t.byKey[key]
	if cause == nil {
		cause = &Cause{Cause: strings.Join(trial.Why.Chain, "; "), Explanation: trial.Why, Outcome: trial.Outcome}
		t.byKey[key] = cause
		t.causes = append(t.causes, cause)
	}
	cause.Seeds = append(cause.Seeds, trial.Seed)
}

func (t *Tally) addHit(hit Hit, trial Trial) {
	i := slices.IndexFunc(t.strikes, func(s strike) bool { return s.Hit == hit })
	if i < 0 && len(t.strikes) >= maxRemarks {
		hit.Pods = "other pods"
		i = slices.IndexFunc(t.strikes, func(s strike) bool { return s.Hit == hit })
	}
	if i < 0 {
		i, t.strikes = len(t.strikes), append(t.strikes, strike{Strike: Strike{Hit: hit}})
	}
	s := &t.strikes[i]
	if s.last == len(t.outcomes) {
		return
	}
	s.Seeds, s.last = append(s.Seeds, trial.Seed), len(t.outcomes)
	if trial.Outcome == Failed {
		s.Failed++
	}
}

func appendNew[T comparable](known, more []T) []T {
	for _, item := range more {
		if len(known) < maxRemarks && !slices.Contains(known, item) {
			known = append(known, item)
		}
	}
	return known
}

// Result judges the trials added so far.
func (t *Tally) Result(run Run) *Result {
	run.Assumptions = orEmpty(appendNew(slices.Clone(run.Assumptions), t.assumed))
	slices.SortStableFunc(run.Assumptions, func(a, b Assumption) int { return cmp.Compare(a.Name, b.Name) })
	run.Unanswered = appendNew(slices.Clone(run.Unanswered), t.open)
	r := &Result{
		APIVersion: APIVersion,
		Kind:       "Result",
		Run:        run,
		Trials:     NewTrials(t.counts[Failed], t.counts[Failed]+t.counts[Passed]),
		Causes:     []Cause{},
		Rejected:   orEmpty(t.rejected),
		Findings:   orEmpty(t.findings),
		Figures:    []Figure{},
		Outcomes:   orEmpty(t.outcomes),
		Details:    t.details,
	}
	r.Trials.Skipped, r.Trials.Broken = t.counts[Skipped], t.counts[Broken]
	for _, c := range t.causes {
		c.Count = len(c.Seeds)
		c.Share = float64(c.Count) / float64(t.counts[c.Outcome])
		c.Replay = fmt.Sprintf("%s --seed %d --trials 1", run.Command, c.Seeds[0])
		r.Causes = append(r.Causes, *c)
	}
	order := []Outcome{Failed, Broken, Skipped}
	slices.SortStableFunc(r.Causes, func(a, b Cause) int {
		return cmp.Or(slices.Index(order, a.Outcome)-slices.Index(order, b.Outcome), b.Count-a.Count)
	})
	r.Verdict = judge(r)
	for _, s := range t.strikes {
		r.Strikes = append(r.Strikes, s.Strike)
	}
	for _, metric := range slices.SortedFunc(maps.Keys(t.samples), Metric.compare) {
		r.Figures = append(r.Figures, newFigure(metric, t.samples[metric]))
	}
	r.Loads = loadsOf(r.Figures)
	return r
}

// orEmpty makes JSON show [] where a script would trip over null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
