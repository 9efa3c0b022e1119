package reports

import (
	"maps"
	"slices"
	"strings"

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
		columns = append(columns, countColumn("Pool "+name, func(c candidate) int { return c.NodePools[name] }))
	}
	columns = append(columns,
		column[candidate]{"Verdict", func(c candidate) string { return string(c.Verdict.Status) }},
		flagColumn("Chosen", func(c candidate) bool { return isBest(s, c) }),
		flagColumn("Frontier", func(c candidate) bool { return c.Frontier }),
		flagColumn("Current", func(c candidate) bool { return c.Current }),
		flagColumn("Failed on fresh seeds", func(c candidate) bool { return c.Unconfirmed != nil }),
		flagColumn("Cut short", func(c candidate) bool { return c.CutShort }),
		countColumn("Trials", func(c candidate) int { return c.Trials.Total }),
		countColumn("Failed", func(c candidate) int { return c.Trials.Failed }),
		numberColumn(failureRate.name, failureRate.unit, failureRate.of),
		numberColumn(failureRate.name+", low", failureRate.unit, func(c candidate) *float64 { return &c.Trials.Interval[0] }),
		numberColumn(failureRate.name+", high", failureRate.unit, func(c candidate) *float64 { return &c.Trials.Interval[1] }))
	for _, q := range quantitiesOf(s) {
		for _, q := range withRanges(s, q) {
			columns = append(columns, numberColumn(q.name, q.unit, q.of))
		}
	}
	return append(columns, column[candidate]{"Cause", func(c candidate) string { return c.Cause }})
}

// withRanges gives a quantity the ends of its whiskers and its bounds, so that a spreadsheet can draw what the page does.
func withRanges(s *metrics.Study, q quantity) []quantity {
	all := []quantity{q}
	if q.name == runCost.name {
		for i, suffix := range []string{", p5", tailSuffix} {
			all = append(all, quantity{q.name + suffix, q.unit, func(c metrics.Candidate) *float64 {
				if c.CostRange == nil {
					return nil
				}
				return &c.CostRange[i]
			}})
		}
	}
	name, isTail := strings.CutSuffix(q.name, tailSuffix)
	if isTail && slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.Figure(name) != nil }) {
		return nil
	}
	figure := metrics.NamedFigure{Name: q.name, Unit: q.unit}
	return present(s, append(all,
		partOf(figure, ", p5", func(f *metrics.NamedFigure) *float64 { return &f.P5 }),
		partOf(figure, tailSuffix, func(f *metrics.NamedFigure) *float64 { return &f.P95 }),
		partOf(figure, ", at most", func(f *metrics.NamedFigure) *float64 { return f.AtMost }),
		partOf(figure, ", at least", func(f *metrics.NamedFigure) *float64 { return f.AtLeast })))
}
