// Package mend looks for edits of the user's files after which what failed holds, and gives them as patches.
// Each candidate is compiled from the patched text, so what was played is what the patch gives.
package mend

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/metrics"
)

// Nothing is the answer where there is nothing to look for.
func Nothing(why string) metrics.Mends {
	return metrics.Mends{Fixes: []metrics.Fix{}, Search: &metrics.Search{Outcome: why}}
}

// report gives the best of what a search has found.
func (s *search) report(ctx context.Context) metrics.Mends {
	const mostFixes = 3
	mends := Nothing("")
	mends.Search.Trials, mends.Search.Cost = s.root.trials, s.root.cost
	slices.SortStableFunc(s.tried, func(a, b attempt) int { return cmp.Compare(a.distance, b.distance) })
	for _, tried := range s.tried {
		mends.Search.Tried = append(mends.Search.Tried, tried.Attempt)
	}
	slices.SortStableFunc(s.found, func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), len(a.steps)-len(b.steps), dearer(a.cost, b.cost))
	})
	for _, c := range s.found {
		fix := metrics.Fix{Summary: c.summary(), Trials: c.trials, Cost: c.cost}
		var err error
		fix.Patch, fix.Directory, err = c.patch(s.root.draft)
		switch {
		case err != nil && len(mends.Search.Notes) < mostFixes:
			mends.Search.Notes = append(mends.Search.Notes, fmt.Sprintf("This held: %s. It has no patch, as %v.", fix.Summary, err))
		case err == nil && len(mends.Fixes) < mostFixes:
			mends.Fixes = append(mends.Fixes, fix)
		}
	}
	tried := diagnose.Counted(s.played, "edit") + " " + diagnose.Agree(s.played, "was", "were") + " tried in the simulator"
	switch {
	case len(mends.Fixes) > 0:
		mends.Search.Outcome = tried + ". No file was changed: give one of these patches to `git apply`."
	case len(s.found) > 0:
		mends.Search.Outcome = tried + ", and none that held can be given as a patch."
	case s.played > 0:
		mends.Search.Outcome = tried + ", and none held."
	default:
		mends.Search.Outcome = "No edit of a manifest, a pool or a controller's settings was found for this cause."
	}
	if ctx.Err() != nil {
		mends.Search.Notes = append(mends.Search.Notes, "The search was interrupted.")
	} else if s.ended(ctx) {
		mends.Search.Notes = append(mends.Search.Notes, "The search ended at its limit, with edits left to try.")
	}
	return mends
}

// dearer passes over a difference that other seeds may make.
func dearer(a, b *metrics.Spend) int {
	const noise = 0.05
	if a == nil || b == nil || max(a.PerHour, b.PerHour) <= min(a.PerHour, b.PerHour)*(1+noise) {
		return 0
	}
	return cmp.Compare(a.PerHour, b.PerHour)
}
