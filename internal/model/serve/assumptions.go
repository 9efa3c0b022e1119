package serve

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// assumeHandler is for a deployment that has a replica.
func (d *deployment) assumeHandler() {
	if _, stated := d.api.Env.Serve.Handlers[d.name]; !stated {
		d.api.Assume(metrics.Assumption{
			Name: "serve.handlers." + d.name, Value: "{}",
			Message: "deployment " + d.name + " has no handler, so it is taken to start and to answer at once",
		})
	}
}

// assumeSpeed is for a node that has Serve's processes while there is a load.
func (m *Model) assumeSpeed(node *view.Node) {
	const slow = "that of a slow machine, on which one proxy gives about 200 requests/s"
	pools := m.api.Env.NodePools
	i := slices.IndexFunc(pools, func(pool spec.NodePool) bool { return pool.Name == node.Status.Pool })
	switch {
	case i < 0:
		m.api.Assume(metrics.Assumption{Name: "speed", Value: "1", Message: "the CPU speed of nodes outside a pool is " + slow})
	case !pools[i].SpeedStated:
		m.api.Assume(metrics.Assumption{Name: "nodePools." + pools[i].Name + ".speed", Value: "1", Message: "the CPU speed is " + slow})
	}
}

// assumeCosts is for when a load begins.
func (m *Model) assumeCosts() {
	costs, usual := m.api.Env.Serve.Costs, spec.DefaultServeCosts()
	var defaults []string
	for _, cost := range []struct {
		name        string
		used, usual time.Duration
	}{
		{"proxy", costs.Proxy, usual.Proxy}, {"replica", costs.Replica, usual.Replica}, {"probe", costs.Probe, usual.Probe},
		{"await", costs.Await, usual.Await}, {"wake", costs.Wake, usual.Wake}, {"pause", costs.Pause, usual.Pause},
	} {
		if cost.used == cost.usual {
			defaults = append(defaults, fmt.Sprintf("%s: %v", cost.name, cost.used))
		}
	}
	if len(defaults) > 0 {
		m.api.Assume(metrics.Assumption{
			Name: "serve.costs", Value: "{" + strings.Join(defaults, ", ") + "}",
			Message: "Serve's own CPU times are the defaults; fit them with `raysim calibrate`",
		})
	}
}
