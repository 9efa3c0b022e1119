// Package nodes makes the nodes of a scenario's pools, and is the controllers that act on nodes.
//
// It follows Kubernetes 1.28 to 1.36.
package nodes

import (
	"github.com/raysim/raysim/sim/internal/kube"
)

// Fleet is the nodes of one trial.
type Fleet struct {
	api   *kube.API
	pools []*pool
}

// Start makes the pools' first nodes, so every model that watches nodes must have started.
func Start(api *kube.API) *Fleet {
	f := &Fleet{api: api}
	startTaintEviction(api)
	for i := range api.Env.NodePools {
		f.pools = append(f.pools, startPool(f, &api.Env.NodePools[i]))
	}
	return f
}
