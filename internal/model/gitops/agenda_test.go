package gitops

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestAnAgendaFindsWhatComparingEveryCommitWould(t *testing.T) {
	type finding struct {
		outcome
		settled bool
	}
	findings := rapid.SampledFrom([]finding{{inSync, true}, {inSync, true}, {neverInSync, true}, {healed, false}, {neverInSync, false}})
	seeded.Check(t, func(t *rapid.T) {
		commits := make([]finding, 5)
		a := fullAgenda(len(commits))
		for range 30 {
			changed := rapid.IntRange(0, len(commits)-1).Draw(t, "commit")
			commits[changed] = findings.Draw(t, "finding")
			a.add(changed)
			var compared []int
			got, want := a.work(func(i int) (outcome, bool) {
				compared = append(compared, i)
				return commits[i].outcome, commits[i].settled
			}), inSync
			for i, f := range commits {
				want = max(want, f.outcome)
				if !f.settled && !slices.Contains(compared, i) {
					t.Fatalf("commit %d has drifted, and only %v were compared", i, compared)
				}
			}
			if got != want || !slices.IsSorted(compared) {
				t.Fatalf("got %v from %v, want %v", got, compared, want)
			}
		}
	})
}
