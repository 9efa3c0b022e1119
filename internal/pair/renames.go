package pair

import (
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// withNamesOf gives A's figures the names that they have in B, or a rename would hide what else a change does.
// Where one load or queue has gone and one has come, that is taken for a rename. An expectation must also ask the same.
func withNamesOf(b, a Side) (Side, []string) {
	type subject struct {
		scope metrics.Scope
		name  string
	}
	names := map[subject]string{}
	var remarks []string
	for _, scope := range []metrics.Scope{metrics.ScopeLoad, metrics.ScopeQueue} {
		gone, come := onlyIn(a.Result, b.Result, scope), onlyIn(b.Result, a.Result, scope)
		if len(gone) == 1 && len(come) == 1 {
			names[subject{scope, gone[0]}] = come[0]
			remarks = append(remarks, fmt.Sprintf("the %s %s is taken to be the one that A calls %s", scope, come[0], gone[0]))
		}
	}
	gone, come := onlyIn(a.Result, b.Result, metrics.ScopeStep), onlyIn(b.Result, a.Result, metrics.ScopeStep)
	for before, now := range match(a.Scenario.Steps, b.Scenario.Steps) {
		old, expects := before.Action.(*spec.Expect)
		e, _ := now.Action.(*spec.Expect)
		if expects && old.That.Text == e.That.Text && slices.Contains(gone, old.Name) && slices.Contains(come, e.Name) {
			names[subject{metrics.ScopeStep, old.Name}] = e.Name
		}
	}
	renamed := *a.Result
	renamed.Figures = slices.Clone(renamed.Figures)
	for i, f := range renamed.Figures {
		if name, ok := names[subject{f.Scope, f.Subject}]; ok {
			renamed.Figures[i].Subject = name
		}
	}
	return Side{a.Scenario, &renamed}, remarks
}

// onlyIn lists the subjects of one scope of which r has figures, and other none.
func onlyIn(r, other *metrics.Result, scope metrics.Scope) []string {
	inOther := map[string]bool{}
	for _, f := range other.Figures {
		inOther[f.Subject] = inOther[f.Subject] || f.Scope == scope
	}
	var subjects []string
	for _, f := range r.Figures {
		if f.Scope == scope && !inOther[f.Subject] {
			subjects = append(subjects, f.Subject)
		}
	}
	return slices.Compact(subjects)
}
