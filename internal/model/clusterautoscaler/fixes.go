package clusterautoscaler

import (
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

// growth offers a pool room to grow, or the nodes before they are needed.
func growth(pools []*view.Pool) fix.Offer {
	return func(s fix.Scene) (changes []fix.Change) {
		for _, pool := range pools {
			if pool.Size() >= pool.Max {
				changes = append(changes, fix.HigherMax(s, pool)...)
			}
			changes = append(changes, fix.MoreNodes(s, pool)...)
		}
		return changes
	}
}
