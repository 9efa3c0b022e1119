package view

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
)

func TestByUIDIsAMapThatFreesItsPages(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		var table ByUID[int]
		plain := map[uint64]int{}
		for _, uid := range rapid.SliceOf(rapid.Uint64Range(0, 5*uidsInPage)).Draw(r, "uids") {
			m, value := &Meta{UID: uid}, rapid.IntRange(0, 2).Draw(r, "value")
			if table.Get(m) != plain[uid] {
				r.Fatalf("%d has %d, want %d", uid, table.Get(m), plain[uid])
			}
			if value == 0 {
				table.Delete(m)
				delete(plain, uid)
			} else {
				table.Set(m, value)
				plain[uid] = value
			}
		}
		if table.Len() != len(plain) {
			r.Fatalf("%d values, want %d", table.Len(), len(plain))
		}
		if slices.ContainsFunc(table.pages, func(p *uidPage[int]) bool { return p != nil && p.values == [uidsInPage]int{} }) {
			r.Fatal("an empty page is kept")
		}
	})
}
