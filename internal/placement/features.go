package placement

import "github.com/raysim/raysim/internal/feature"

// Features are those of the filters and the scores.
var Features feature.List

var (
	bestEffortUnbalanced   = Features.New("BalancedAllocationSkipsBestEffort", feature.Kubernetes, feature.Version{1, 33})
	smallNodesUnresolvable = Features.New("SmallNodesAreUnresolvable", feature.Kubernetes, feature.Version{1, 34})
	unnamedTaints          = Features.New("UnnamedTaints", feature.Kubernetes, feature.Version{1, 34, 2})
	balanceByImprovement   = Features.New("BalancedAllocationByImprovement", feature.Kubernetes, feature.Version{1, 36})
)

// gates says which of them are on.
type gates struct{ bestEffortUnbalanced, smallNodesUnresolvable, unnamedTaints, balanceByImprovement bool }

func gatesOf(v *feature.Versions) gates {
	return gates{v.On(bestEffortUnbalanced), v.On(smallNodesUnresolvable), v.On(unnamedTaints), v.On(balanceByImprovement)}
}
