// Package pair tells what a change does to a scenario, from two runs on the same seeds.
package pair

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Side is a scenario, and what came of it.
type Side struct {
	Scenario *spec.Scenario
	Result   *metrics.Result
}

// Compare tests whether b is worse than a. Figures may be worse by the tolerance.
func Compare(a, b Side, tolerance float64) *metrics.Comparison {
	a, renames := withNamesOf(b, a)
	c := metrics.ComparePaired(a.Result, b.Result, tolerance)
	c.Warnings = append(c.Warnings, renames...)
	c.Base = newBase(a, b)
	base := c.Base
	base.A = &metrics.Played{Run: a.Result.Run, Verdict: a.Result.Verdict}
	// It would play the working tree.
	base.A.Command = ""
	base.Weakened, base.Edited = edits(a.Scenario, b.Scenario)
	base.Alike = alike(a.Result, b.Result) && len(base.Rejected) == 0
	base.Unchanged = base.Alike && a.Scenario.Digest == b.Scenario.Digest
	base.Status = statusOf(c, a.Result, b.Result)
	if c.A.Skipped+c.B.Skipped+c.A.Broken+c.B.Broken > 0 {
		c.Warnings = append(c.Warnings, fmt.Sprintf("not counted: %d skipped and %d broken trials of A, and %d and %d of B",
			c.A.Skipped, c.A.Broken, c.B.Skipped, c.B.Broken))
	}
	return c
}

// Alone judges b as a run would, since there is no A for the reason given.
func Alone(b Side, why string) *metrics.Comparison {
	c := metrics.Compare(metrics.NewTrials(0, 0), b.Result.Trials)
	c.Base = newBase(Side{Result: &metrics.Result{}}, b)
	c.Base.Missing, c.Base.Status = why, b.Result.Verdict.Status
	return c
}

func newBase(a, b Side) *metrics.Base {
	base := &metrics.Base{
		B: &metrics.Played{Run: b.Result.Run, Verdict: b.Result.Verdict}, Causes: causes(a, b),
		Weakened: []string{}, Edited: []string{}, Unversioned: []string{},
		Rejected: slices.DeleteFunc(slices.Clone(b.Result.Rejected), func(r metrics.Rejection) bool {
			return slices.Contains(a.Result.Rejected, r)
		}),
	}
	base.Findings, _ = metrics.NewFindings(a.Result.Findings, b.Result.Findings)
	return base
}

// statusOf holds only if both sides were looked at in full. An A that is undecided is none of the change's doing.
func statusOf(c *metrics.Comparison, a, b *metrics.Result) metrics.Status {
	switch {
	case a.Interrupted || b.Interrupted:
		return metrics.Incomplete
	case c.Verdict == metrics.Worse:
		return metrics.Fails
	case b.Verdict.Status == metrics.Inconclusive:
		return metrics.Inconclusive
	case c.A.Broken+c.B.Broken > 0 || c.A.Total == 0 || c.B.Total == 0:
		return metrics.Incomplete
	}
	return metrics.Holds
}

func alike(a, b *metrics.Result) bool {
	sameFigure := func(x, y metrics.Figure) bool { return x.Metric == y.Metric && maps.Equal(x.Samples, y.Samples) }
	sameSeeds := func(x, y metrics.Cause) bool { return slices.Equal(x.Seeds, y.Seeds) && rulesOf(x) == rulesOf(y) }
	return slices.Equal(a.Outcomes, b.Outcomes) && slices.EqualFunc(a.Figures, b.Figures, sameFigure) &&
		slices.EqualFunc(a.Causes, b.Causes, sameSeeds)
}

// rulesOf is a cause's key without its step, which may go by a position that the change has moved.
func rulesOf(cause metrics.Cause) string {
	_, rules, _ := strings.Cut(cause.Key, "/")
	return rules
}

func causes(a, b Side) []metrics.CauseChange {
	// stepInB has the ID in B of each of A's steps that is still there.
	stepInB := map[string]string{}
	if a.Scenario != nil {
		for before, now := range match(a.Scenario.Steps, b.Scenario.Steps) {
			stepInB[before.ID] = now.ID
		}
	}
	changes := []metrics.CauseChange{}
	for _, cause := range b.Result.Causes {
		if cause.Outcome == metrics.Failed {
			changes = append(changes, metrics.CauseChange{Explanation: cause.Explanation, B: cause.Count, Replay: cause.Replay})
		}
	}
	for _, cause := range a.Result.Causes {
		if cause.Outcome != metrics.Failed {
			continue
		}
		step, rules, _ := strings.Cut(cause.Key, "/")
		i := slices.IndexFunc(changes, func(c metrics.CauseChange) bool { return c.B > 0 && c.Key == stepInB[step]+"/"+rules })
		if i < 0 {
			i, changes = len(changes), append(changes, metrics.CauseChange{Explanation: cause.Explanation})
		}
		changes[i].A = cause.Count
	}
	slices.SortStableFunc(changes, func(x, y metrics.CauseChange) int { return cmp.Compare(y.B-y.A, x.B-x.A) })
	return changes
}
