package sorted

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestASliceHoldsWhatASetDoes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var values []int
		set := map[int]bool{}
		for _, value := range rapid.SliceOf(rapid.IntRange(0, 15)).Draw(t, "values") {
			values = Delete(values, value, cmp.Compare)
			delete(set, value)
			if rapid.Bool().Draw(t, "inserts") {
				values, set[value] = Insert(values, value, cmp.Compare), true
			}
			if want := slices.Sorted(maps.Keys(set)); !slices.Equal(values, want) {
				t.Fatalf("got %v, want %v", values, want)
			}
		}
	})
}
