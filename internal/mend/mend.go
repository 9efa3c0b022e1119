// Package mend looks for edits of the user's files after which what failed holds, and gives them as patches.
// Each candidate is compiled from the patched text, so what was played is what the patch gives.
package mend

import (
	"context"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

// Subject is a scenario that fails. It need not be a file: what lies in no file that Source can read is not edited.
type Subject struct {
	Source input.Source
	// Compile reads the scenario anew, through the given source and with the given --set.
	Compile func(source input.Source, set map[string]string) (*spec.Scenario, error)
	// File holds the scenario's params and environment. It is "" where a program made them.
	File string
	// Set is what --set gave.
	Set       map[string]string
	Simulator func(*spec.Scenario) (trial.Target, error)
	// Options give the seed, the number of trials and the flake limit.
	Options trial.Options
	// Result, if set, is the simulator's run with those options, which is then not played again.
	Result *metrics.Result
	// Progress, if set, is called for each edit that is tried.
	Progress func()
}

// Nothing is the answer where there is nothing to look for.
func Nothing(why string) metrics.Mends {
	return metrics.Mends{Fixes: []metrics.Fix{}, Search: &metrics.Search{Outcome: why}}
}

// Scenario looks for fixes. If ctx ends, it returns those that were confirmed by then.
func Scenario(_ context.Context, _ Subject) (metrics.Mends, error) {
	return Nothing("No edit was tried."), nil
}
