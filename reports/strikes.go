package reports

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// addStrikes names each fault once, with all that it struck below it. What failed most comes first.
func addStrikes(p *page.Page, strikes []metrics.Strike) {
	if len(strikes) == 0 {
		return
	}
	worstFirst := slices.SortedStableFunc(slices.Values(strikes), func(a, b metrics.Strike) int {
		return cmp.Or(b.Failed-a.Failed, len(b.Seeds)-len(a.Seeds))
	})
	var faults []string
	byFault := map[string][]metrics.Strike{}
	for _, s := range first(worstFirst, mostCauses) {
		fault := s.Fault + " at " + s.Step
		if byFault[fault] == nil {
			faults = append(faults, fault)
		}
		byFault[fault] = append(byFault[fault], s)
	}
	table := page.Table{Header: []string{"Fault", "Struck", "Trials", "Failed"}, Words: 2}
	for _, fault := range faults {
		label := fault
		for _, s := range byFault[fault] {
			table.Rows = append(table.Rows, []string{label, cmp.Or(s.Pods, "no pod"), strconv.Itoa(len(s.Seeds)), strconv.Itoa(s.Failed)})
			label = ""
		}
	}
	p.Add(page.Heading("What the faults struck"), table)
	if slices.ContainsFunc(faults, func(fault string) bool { return shareATrial(byFault[fault]) }) {
		p.Add(page.Paragraph("A stream of faults strikes several times in a trial, so one trial may count in several of its rows."))
	}
	noteRest(p, len(strikes)-mostCauses, "row")
}

func shareATrial(strikes []metrics.Strike) bool {
	firstIn := map[uint64]int{}
	for i, s := range strikes {
		for _, seed := range s.Seeds {
			if row, seen := firstIn[seed]; seen && row != i {
				return true
			}
			firstIn[seed] = i
		}
	}
	return false
}
