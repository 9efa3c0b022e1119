package kueue

import (
	"cmp"
	"slices"
)

// Under fair sharing, Kueue holds a tournament among the attempts that are left before it decides on each. A queue's own standing does not
// change within a cycle, so here those of one cohort are sorted once, and only the cohorts are weighed anew.

// standing is an attempt with the share that its branch would have if it were admitted.
type standing struct {
	*attempt
	share   Share
	borrows bool
}

func standingOf(a *attempt, branch *quotaNode) standing {
	a.usage.charge(a.node, +1)
	defer a.usage.charge(a.node, -1)
	borrows := slices.ContainsFunc(a.usage, func(one amount) bool { return one.value > 0 && branch.BorrowsWith(one.slot, 0) })
	return standing{a, branch.Share(), borrows}
}

func (k *kueue) compareStandings(a, b standing) int {
	if a.borrows != b.borrows && k.config.FeatureGates.FairSharingPrioritizeNonBorrowing {
		if b.borrows {
			return -1
		}
		return 1
	}
	if order := a.share.Compare(b.share); order != 0 {
		return order
	}
	return k.compareHeads(a.attempt, b.attempt)
}

// seed enters the cycle's attempts, the first of each cohort last.
func (t *tree) seed() {
	for _, cohort := range t.cohorts {
		cohort.entrants = cohort.entrants[:0]
	}
	for _, a := range t.attempts {
		cohort := cmp.Or(a.node.Parent, a.node)
		cohort.entrants = append(cohort.entrants, standingOf(a, a.node))
	}
	for _, cohort := range t.cohorts {
		slices.SortFunc(cohort.entrants, func(a, b standing) int { return t.compareStandings(b, a) })
	}
}

// nextWinner takes out the attempt that goes first.
func (t *tree) nextWinner() *attempt {
	a := t.tournament(t.root)
	cohort := cmp.Or(a.node.Parent, a.node)
	cohort.entrants = cohort.entrants[:len(cohort.entrants)-1]
	return a
}

// tournament returns the attempt below node that goes first, or nil.
func (k *kueue) tournament(node *quotaNode) *attempt {
	var best standing
	if n := len(node.entrants); n > 0 {
		best = node.entrants[n-1]
	}
	for _, child := range node.Cohorts {
		winner := k.tournament(child)
		if winner == nil {
			continue
		}
		if next := standingOf(winner, child); best.attempt == nil || k.compareStandings(next, best) < 0 {
			best = next
		}
	}
	return best.attempt
}
