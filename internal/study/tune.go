package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Tuning asks which values of some parameters meet a scenario's expectations.
type Tuning struct {
	// Compile returns the scenario with some parameters or fields set.
	Compile func(params map[string]string) (*spec.Scenario, error)
	Axes    []Axis
	// Minimize, if set, ranks the candidates that hold. Otherwise the current values win, and then the first listed.
	Minimize string
	Seed     uint64
	// Run describes the scenario as it is. Its Shard, if any, is the share of the candidates to play.
	Run metrics.Run
}

type tuner struct {
	*session
	tried []tried
}

type samples map[uint64]float64

// Choose judges all the shares of a tuning.
func Choose(shares ...*Share) *metrics.Study {
	first, t := shares[0], &tuner{session: newSession(metrics.KindTuning, nil, 0)}
	t.Run, t.Varied, t.Current, t.Minimize = first.Run, first.Varied, first.Current, first.Minimize
	t.Shard, t.Assumptions = nil, []metrics.Assumption{}
	for _, share := range shares {
		t.tried = append(t.tried, share.Tried...)
	}
	slices.SortFunc(t.tried, func(a, b tried) int { return a.Place - b.Place })
	study, _ := t.finish(t.choose()) // Its only error is errIncomplete.
	return study
}

// combinations lists the candidates, the last axis changing fastest.
func combinations(axes []Axis) []map[string]string {
	all := []map[string]string{{}}
	for _, axis := range axes {
		var longer []map[string]string
		for _, params := range all {
			for _, value := range axis.Values {
				next := maps.Clone(params)
				next[axis.Name] = value
				longer = append(longer, next)
			}
		}
		all = longer
	}
	return all
}

// compileAll takes the last candidate right after the first, since a range goes past a limit at its end.
func compileAll(compile func(map[string]string) (*spec.Scenario, error), candidates []map[string]string) ([]*spec.Scenario, error) {
	scenarios, last := make([]*spec.Scenario, len(candidates)), len(candidates)-1
	for i := range candidates {
		next := i
		if i > 0 {
			next = cmp.Or(i-1, last)
		}
		var err error
		scenarios[next], err = compile(candidates[next])
		if err != nil {
			return nil, err
		}
	}
	return scenarios, nil
}

func label[T any](names []string, values map[string]T) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = fmt.Sprintf("%s=%v", name, values[name])
	}
	return strings.Join(parts, " ")
}

// choose takes the candidates that hold in order of preference, until one holds again.
func (t *tuner) choose() error {
	for _, one := range t.tried {
		err := t.heed(one.remarks, label(t.Varied, one.Candidate.Params))
		if err != nil {
			return err
		}
		t.Candidates = append(t.Candidates, one.Candidate)
	}
	ranking := ranking(t.tried, t.Minimize)
	for _, i := range ranking {
		fresh := t.tried[i].Fresh
		err := t.heed(fresh.remarks, label(t.Varied, fresh.Candidate.Params)+onFreshSeeds)
		if err != nil {
			return err
		}
		if !fresh.holds() {
			t.Candidates[i].Unconfirmed, t.Candidates[i].Cause = &fresh.Candidate.Trials, fresh.Candidate.Cause
			continue
		}
		t.markTies(i)
		t.Best = new(fresh.Candidate)
		t.Best.Tied = t.Candidates[i].Tied
		t.Verdict = metrics.Verdict{Status: metrics.Holds, Reason: "this candidate holds, and " + fresh.Shown}
		return nil
	}
	t.Verdict = metrics.Verdict{Status: metrics.Fails, Reason: "no candidate holds"}
	if len(ranking) > 0 {
		t.Verdict.Reason += " on fresh seeds too"
	}
	for _, c := range t.Candidates {
		if needed := c.Verdict.TrialsNeeded; needed > 0 && (t.Verdict.TrialsNeeded == 0 || needed < t.Verdict.TrialsNeeded) {
			t.Verdict = c.Verdict
			t.Verdict.Reason = "no candidate is shown to hold; for " + label(t.Varied, c.Params) + ", " + c.Verdict.Reason
		}
	}
	return nil
}

// markTies finds the candidates that are not shown to differ from the best: by the objective if there is one, and else by their failures.
func (t *tuner) markTies(best int) {
	failures := t.tried[best].failures()
	for i := range t.Candidates {
		c := &t.Candidates[i]
		if i == best || c.Unconfirmed != nil {
			continue
		}
		if t.Minimize == "" {
			c.Tied = !differ(failures, t.tried[i].failures())
		} else {
			c.Tied = c.Verdict.Status == metrics.Holds && !differ(t.tried[best].Objectives, t.tried[i].Objectives)
		}
		t.Candidates[best].Tied = t.Candidates[best].Tied || c.Tied
	}
}

// differ is a two-sided sign test at 5% over the seeds that two candidates share.
// Where neither varies from one trial to the next, luck has no part and any difference is real.
func differ(a, b samples) bool {
	var pairs metrics.Pairs
	for seed, value := range a {
		if other, shared := b[seed]; shared && value > other {
			pairs.OnlyInA++
		} else if shared && value < other {
			pairs.OnlyInB++
		}
	}
	return pairs.OnlyInA+pairs.OnlyInB > 0 && (a.constant() && b.constant() || pairs.PValue() < 0.05)
}

func (s samples) constant() bool {
	values := slices.Collect(maps.Values(s))
	return slices.Min(values) == slices.Max(values)
}
