package flakes

import (
	"slices"
	"strings"

	"github.com/raysim/raysim/metrics"
)

// Filter narrows a count.
type Filter struct {
	// Cause counts only the failures whose message holds this text, in any letter case.
	Cause string
	// Test counts the attempts of the test with this name, in place of jobs.
	Test string
}

// Count returns how many jobs failed, or how many attempts of one test.
func (h *History) Count(only Filter) metrics.Trials {
	tally := counts{}
	hasCause := func(a *attempt) bool { return h.failedOf(a, only.Cause) }
	add := func(outcome metrics.Outcome, attempts []*attempt) {
		if outcome == metrics.Failed && only.Cause != "" && !slices.ContainsFunc(attempts, hasCause) {
			outcome = metrics.Passed
		}
		tally[outcome]++
	}
	for _, j := range h.jobs {
		if only.Test == "" {
			add(j.outcome(), j.attempts)
			continue
		}
		for _, a := range j.attempts {
			if a.name == only.Test || a.suite+"."+a.name == only.Test {
				add(a.outcome, j.blamedFor(a))
			}
		}
	}
	return tally.trials()
}

// blamedFor returns a itself or, if it only inherited its failure, its subtests.
func (j *job) blamedFor(a *attempt) []*attempt {
	if !a.inherited {
		return []*attempt{a}
	}
	return slices.DeleteFunc(slices.Clone(j.attempts), func(sub *attempt) bool {
		return sub.suite != a.suite || !strings.HasPrefix(sub.name, a.name+"/")
	})
}

func (h *History) failedOf(a *attempt, cause string) bool {
	if a.outcome != metrics.Failed || a.inherited {
		return false
	}
	message, key := h.cause(a)
	// A cause that is pasted whole from a report stands for its group.
	return strings.Contains(strings.ToLower(message), strings.ToLower(cause)) || key == cause ||
		mask(shorten(message)) == mask(shorten(cause))
}
