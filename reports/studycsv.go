package reports

import (
	"maps"
	"slices"
	"strconv"

	"github.com/raysim/raysim/metrics"
)

// candidateColumns start with what was chosen for each candidate, and end with why it failed.
func candidateColumns(s *metrics.Study) []column[metrics.Candidate] {
	type candidate = metrics.Candidate
	var columns []column[candidate]
	params, pools := map[string]string{}, map[string]int{}
	for _, c := range s.Candidates {
		maps.Copy(params, c.Params)
		maps.Copy(pools, c.NodePools)
	}
	for _, name := range slices.Sorted(maps.Keys(params)) {
		columns = append(columns, column[candidate]{name, func(c candidate) string { return c.Params[name] }})
	}
	for _, name := range slices.Sorted(maps.Keys(pools)) {
		columns = append(columns, column[candidate]{"Pool " + name, func(c candidate) string { return strconv.Itoa(c.NodePools[name]) }})
	}
	columns = append(columns,
		column[candidate]{"Verdict", func(c candidate) string { return string(c.Verdict.Status) }},
		flagColumn("Chosen", func(c candidate) bool { return isBest(s, c) }),
		flagColumn("Frontier", func(c candidate) bool { return c.Frontier }),
		flagColumn("Current", func(c candidate) bool { return c.Current }),
		flagColumn("Failed on fresh seeds", func(c candidate) bool { return c.Unconfirmed != nil }),
		column[candidate]{"Trials", func(c candidate) string { return strconv.Itoa(c.Trials.Total) }},
		column[candidate]{"Failed", func(c candidate) string { return strconv.Itoa(c.Trials.Failed) }},
		numberColumn(failureRate.name, failureRate.unit, failureRate.of),
		numberColumn(failureRate.name+", low", failureRate.unit, func(c candidate) *float64 { return &c.Trials.Interval[0] }),
		numberColumn(failureRate.name+", high", failureRate.unit, func(c candidate) *float64 { return &c.Trials.Interval[1] }))
	for _, q := range quantitiesOf(s) {
		columns = append(columns, numberColumn(q.name, q.unit, q.of))
	}
	return append(columns, column[candidate]{"Cause", func(c candidate) string { return c.Cause }})
}
