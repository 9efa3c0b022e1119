package workloads

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestFirstInOrderIsTheHeadOfAStableSort(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		items := rapid.SliceOfN(rapid.IntRange(0, 99), 1, 60).Draw(r, "items")
		n, byTens := rapid.IntRange(1, len(items)).Draw(r, "n"), func(a, b int) int { return a/10 - b/10 }
		want := slices.SortedStableFunc(slices.Values(items), byTens)[:n]
		if got := firstInOrder(items, n, byTens); !slices.Equal(got, want) {
			r.Fatalf("got %v, want %v", got, want)
		}
	})
}
