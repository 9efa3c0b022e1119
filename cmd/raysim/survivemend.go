package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/mend"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/survive"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
	"github.com/raysim/raysim/sim"
)

// mendFaults looks for the best fix of each of the worst root causes.
func mendFaults(cmd *cobra.Command, search *survive.Search, given *setup, params map[string]string) (metrics.Mends, error) {
	const mostCauses = 4
	failures := search.Failures()
	if len(failures) == 0 {
		return mend.Nothing("Nothing failed, so there is nothing to mend."), nil
	}
	progress, done := showEdits(cmd)
	defer done()
	all := mend.Nothing("No edit held.")
	for _, failure := range failures[:min(len(failures), mostCauses)] {
		mends, err := mend.Scenario(cmd.Context(), mend.Subject{
			Source: given.source, File: cmp.Or(given.scenario, given.env), Set: params, Simulator: sim.NewTarget, Progress: progress,
			Options: trial.Options{Seed: search.Seed, Trials: failure.Trials},
			Compile: func(source input.Source, set map[string]string) (*spec.Scenario, error) {
				setup, err := given.compile(source, set)
				if err != nil {
					return nil, err
				}
				return failure.In(setup)
			},
		})
		if err != nil {
			return all, err
		}
		addMends(&all, mends, failure.Name)
	}
	if len(all.Fixes) > 0 {
		all.Search.Outcome = "No file was changed. Each patch was played against one fault: give one to `git apply`, and run survive again."
	}
	noteShipped(all, given.source, given.scenario)
	if len(all.Search.Tried) > 0 && given.scenario == "" && given.env == "" {
		all.Search.Notes = append(all.Search.Notes, "Pools and controllers' settings are edited only in a file of yours: give one with --env.")
	}
	if rest := len(failures) - mostCauses; rest > 0 {
		all.Search.Notes = append(all.Search.Notes,
			fmt.Sprintf("No edit was tried past the worst %d of the %d root causes.", mostCauses, len(failures)))
	}
	return all, nil
}

func addMends(all *metrics.Mends, one metrics.Mends, fault string) {
	if len(one.Fixes) == 0 {
		all.Search.Notes = append(all.Search.Notes, fmt.Sprintf("Not mended: %s. %s", fault, one.Search.Outcome))
		all.Search.Notes = append(all.Search.Notes, one.Search.Notes...)
		all.Search.Tried = append(all.Search.Tried, one.Search.Tried...)
		return
	}
	fix := one.Fixes[0]
	fix.Fault, fix.Before = fault, &metrics.Search{Trials: one.Search.Trials, Cost: one.Search.Cost}
	if i := slices.IndexFunc(all.Fixes, func(known metrics.Fix) bool { return known.Patch == fix.Patch }); i >= 0 {
		all.Search.Notes = append(all.Search.Notes, fmt.Sprintf("Fix %d also mends: %s.", i+1, fault))
	} else {
		all.Fixes = append(all.Fixes, fix)
	}
}
