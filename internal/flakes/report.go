package flakes

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/metrics"
)

type counts map[metrics.Outcome]int

func (c counts) trials() metrics.Trials {
	t := metrics.NewTrials(c[metrics.Failed], c[metrics.Failed]+c[metrics.Passed])
	t.Skipped, t.Broken = c[metrics.Skipped], c[metrics.Broken]
	return t
}

// Report counts by job, by cause and by test.
func (h *History) Report() *metrics.FlakeReport {
	r := &metrics.FlakeReport{
		APIVersion: metrics.APIVersion, Kind: "FlakeReport",
		Jobs: h.Count(Filter{}), Causes: h.causes(), Tests: h.tests(), Warnings: h.warnings,
	}
	for _, cause := range r.Causes {
		r.Failures += cause.Count
	}
	for i, cause := range r.Causes {
		r.Causes[i].Share = float64(cause.Count) / float64(r.Failures)
	}
	return r
}

// cause returns why an attempt failed, and a key that is equal for failures of one kind.
func (h *History) cause(a *attempt) (message, key string) {
	if len(a.messages) == 0 {
		message = cmp.Or(a.name, a.suite) + " failed without a message"
		return message, message
	}
	if a.key != "" {
		return a.messages[0], a.key
	}
	unusual := slices.IndexFunc(a.messages, func(m string) bool { return !h.routine[mask(shorten(m))] })
	message = shorten(a.messages[max(0, unusual)])
	return message, mask(message)
}

func (h *History) causes() []metrics.TestCause {
	causes, place := []metrics.TestCause{}, map[string]int{}
	for _, j := range h.jobs {
		for _, a := range j.attempts {
			if a.outcome != metrics.Failed || a.inherited {
				continue
			}
			message, key := h.cause(a)
			if _, known := place[key]; !known {
				place[key] = len(causes)
				causes = append(causes, metrics.TestCause{Cause: message})
			}
			c := &causes[place[key]]
			c.Count++
			c.Tests, c.Files = append(c.Tests, cmp.Or(a.name, a.suite)), append(c.Files, j.file)
		}
	}
	for i := range causes {
		c := &causes[i]
		slices.Sort(c.Tests)
		c.Tests, c.Files = slices.Compact(c.Tests), slices.Compact(c.Files)
	}
	slices.SortStableFunc(causes, func(a, b metrics.TestCause) int { return b.Count - a.Count })
	return causes
}

func (h *History) tests() []metrics.Test {
	outcomes, inherited := map[testID]counts{}, map[testID]int{}
	for _, j := range h.jobs {
		for _, a := range j.attempts {
			if a.name == "" {
				continue
			}
			if outcomes[a.testID] == nil {
				outcomes[a.testID] = counts{}
			}
			outcomes[a.testID][a.outcome]++
			if a.inherited {
				inherited[a.testID]++
			}
		}
	}
	tests := make([]metrics.Test, 0, len(outcomes))
	for id, tally := range outcomes {
		trials := tally.trials()
		tests = append(tests,
			metrics.Test{Name: id.name, Suite: id.suite, Health: health(trials), Trials: trials, InSubtests: inherited[id]})
	}
	order := []metrics.Health{metrics.Flaky, metrics.AlwaysFails, metrics.FailedOnce, metrics.Passes, metrics.NotRun}
	slices.SortFunc(tests, func(a, b metrics.Test) int {
		return cmp.Or(slices.Index(order, a.Health)-slices.Index(order, b.Health),
			cmp.Compare(b.Rate, a.Rate), cmp.Compare(a.Suite, b.Suite), cmp.Compare(a.Name, b.Name))
	})
	return tests
}

func health(t metrics.Trials) metrics.Health {
	switch {
	case t.Total == 0:
		return metrics.NotRun
	case t.Failed == 0:
		return metrics.Passes
	case t.Failed < t.Total:
		return metrics.Flaky
	case t.Total == 1:
		return metrics.FailedOnce
	}
	return metrics.AlwaysFails
}
