package ray

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

// reservePlainly looks at every node for every bundle, as the GCS does. It returns the nodes' ids in the order of the holds.
func reservePlainly(nodes []*node, left []bundles, strategy string) (ids []uint64, placed bool) {
	emptiest := func(nodes []*node, s *shape) (best *node) {
		for _, n := range nodes {
			if n.room(s) > 0 && (best == nil || n.emptiness(s) > best.emptiness(s)) {
				best = n
			}
		}
		return best
	}
	var used []*node
	for first := range left {
		for left[first].count > 0 {
			n := emptiest(nodes, left[first].shape)
			if n != nil {
				nodes, used = slices.DeleteFunc(nodes, func(other *node) bool { return other == n }), append(used, n)
			} else if strategy == view.RaySpread {
				n = emptiest(used, left[first].shape)
			}
			if n == nil {
				return ids, false
			}
			take := func(b *bundles) {
				n.hold(b.shape)
				ids, b.count = append(ids, n.id), b.count-1
			}
			take(&left[first])
			for i := range left {
				for strategy == view.RayPack && left[i].count > 0 && n.room(left[i].shape) > 0 {
					take(&left[i])
				}
			}
		}
	}
	return ids, true
}

func TestAReservationTakesTheNodesThatAPlainSearchWould(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var c catalogue
		var nodes, copies []*node
		for i := range rapid.IntRange(1, 12).Draw(t, "nodes") {
			has := c.vector(resources{"CPU": float64(rapid.IntRange(0, 8).Draw(t, "CPUs")), "GPU": float64(rapid.IntRange(0, 2).Draw(t, "GPUs"))})
			nodes, copies = append(nodes, &node{id: uint64(i), ledger: newLedger(has)}), append(copies, &node{id: uint64(i), ledger: newLedger(has)})
		}
		var list []bundles
		for _, each := range []resources{{"GPU": 1, "CPU": 1}, {"GPU": 0.5}, {"CPU": 3}, {"CPU": 1}} {
			list = addBundles(list, bundles{c.shape(each), rapid.IntRange(0, 4).Draw(t, "count")})
		}
		strategy := rapid.SampledFrom([]string{view.RayPack, view.RaySpread, view.RayStrictSpread}).Draw(t, "strategy")
		want, wantPlaced := reservePlainly(copies, slices.Clone(list), strategy)
		r := reservation{nodes: nodes, used: map[*node]int{}}
		placed := r.place(list, strategy)
		var got []uint64
		for _, h := range r.holds {
			got = append(got, h.node.id)
		}
		if placed != wantPlaced || !slices.Equal(got, want) {
			t.Fatalf("placed is %v on %v, want %v on %v", placed, got, wantPlaced, want)
		}
	})
}
