package reports

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/reports/internal/page"
)

// addRemarks ends a page with all that qualifies its verdict.
func addRemarks(p *page.Page, rejected []metrics.Rejection, findings []metrics.Finding, run metrics.Run) {
	if remarks := remarksOf(rejected, findings); len(remarks) > 0 {
		p.Add(page.Heading("Warnings and notes"), remarks)
	}
	addOverrides(p, run.Overrides, mostCauses)
	addAssumptions(p, run.Assumptions)
}

func remarksOf(rejected []metrics.Rejection, findings []metrics.Finding) page.List {
	var remarks page.List
	for _, rejection := range rejected {
		remarks = append(remarks, rejection.Object+" was rejected: "+rejection.Message)
	}
	for _, f := range findings {
		parts := []string{input.Position{File: f.File, Line: f.Line}.String(), f.Object, f.Message}
		remarks = append(remarks, diagnose.Capitalised(string(f.Severity))+": "+joinPresent("; ", joinPresent(": ", parts...), f.Mend))
	}
	return remarks
}

func addOverrides(p *page.Page, overrides []metrics.Override, most int) {
	var list page.List
	for _, o := range overrides {
		at := input.Position{File: o.File, Line: o.Line}
		list = append(list, fmt.Sprintf("%s: %s: %s is %s in the manifest, and %s in this run", at, o.Object, o.Path, o.Manifest,
			cmp.Or(o.Played, "unset")))
	}
	addList(p, "Where the run differs from the manifests", list, most, "field")
}

func addAssumptions(p *page.Page, assumptions []metrics.Assumption) {
	if len(assumptions) == 0 {
		return
	}
	p.Add(page.Heading("What the figures rest on"))
	addSensitivity(p, assumptions)
	var list page.List
	delays := page.Table{Header: []string{"Delay", "Default"}, Words: 2}
	for _, a := range assumptions {
		if name, isDelay := strings.CutPrefix(a.Name, metrics.DelayPrefix); isDelay {
			delays.Rows = append(delays.Rows, []string{name, a.Value})
		} else {
			list = append(list, joinPresent(": ", a.String(), a.Message))
		}
	}
	if len(delays.Rows) == 0 {
		p.Add(list)
		return
	}
	list = append(list, "These delays were drawn from their defaults; set them under environment.timing, or fit them with `raysim calibrate`.")
	p.Add(list, delays)
}
