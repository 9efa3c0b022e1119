package serve

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// The names of the assumptions, and of some only the beginning or the end.
const (
	assumedHandler = "serve.handlers."
	madeUp         = ".madeUp"
	assumedCosts   = "serve.costs"
	assumedSpeed   = "speed"
)

func assumedSpeedOf(pool spec.NodePool) string { return "nodePools." + pool.Name + ".speed" }

// assumeHandler is for a deployment that has a replica.
func (d *deployment) assumeHandler() {
	if d.handler.MadeUp {
		d.api.Assume(metrics.Assumption{
			Name: assumedHandler + d.name + madeUp, Value: "true",
			Message: "the times of deployment " + d.name + " are made up, and so is every rate and latency behind it",
		})
	}
	if _, stated := d.api.Env.Serve.Handlers[d.name]; !stated {
		d.api.Assume(metrics.Assumption{
			Name: assumedHandler + d.name, Value: "{}",
			Message: "deployment " + d.name + " has no handler, so it is taken to start and to answer at once",
		})
	}
}

func (m *Model) poolOf(node *view.Node) *spec.NodePool {
	pools := m.api.Env.NodePools
	if i := slices.IndexFunc(pools, func(pool spec.NodePool) bool { return pool.Name == node.Status.Pool }); i >= 0 {
		return &pools[i]
	}
	return nil
}

// assumeSpeed is for a node that has Serve's processes while there is a load.
func (m *Model) assumeSpeed(node *view.Node) {
	const slow = "that of a slow machine, on which one proxy gives about 200 requests/s"
	switch pool := m.poolOf(node); {
	case pool == nil && m.api.Env.Serve.OtherSpeed == 0:
		m.api.Assume(metrics.Assumption{Name: assumedSpeed, Value: "1", Message: "the CPU speed of nodes outside a pool is " + slow})
	case pool != nil && !pool.SpeedStated:
		m.api.Assume(metrics.Assumption{Name: assumedSpeedOf(*pool), Value: "1", Message: "the CPU speed is " + slow})
	}
}

type cost struct {
	name  string
	used  *time.Duration
	usual time.Duration
}

// defaultCosts are those that nobody chose.
func defaultCosts(costs *spec.ServeCosts) []cost {
	usual := spec.DefaultServeCosts()
	return slices.DeleteFunc([]cost{
		{"proxy", &costs.Proxy, usual.Proxy}, {"replica", &costs.Replica, usual.Replica}, {"probe", &costs.Probe, usual.Probe},
		{"await", &costs.Await, usual.Await}, {"wake", &costs.Wake, usual.Wake}, {"pause", &costs.Pause, usual.Pause},
	}, func(c cost) bool { return *c.used != c.usual })
}

// assumeCosts is for when a load begins.
func (m *Model) assumeCosts() {
	var defaults []string
	for _, c := range defaultCosts(&m.api.Env.Serve.Costs) {
		defaults = append(defaults, fmt.Sprintf("%s: %v", c.name, c.usual))
	}
	if len(defaults) > 0 {
		m.api.Assume(metrics.Assumption{
			Name: assumedCosts, Value: "{" + strings.Join(defaults, ", ") + "}",
			Message: "Serve's own CPU times are the defaults; fit them with `raysim calibrate`",
		})
	}
}

// Doubt varies Serve's costs and the nodes' speed.
func Doubt(a metrics.Assumption, scenario *spec.Scenario) *model.Doubt {
	const loadIt = "send a real service the same load, and fit Serve's costs to it with `raysim calibrate`"
	pool := slices.IndexFunc(scenario.Environment.NodePools, func(pool spec.NodePool) bool { return a.Name == assumedSpeedOf(pool) })
	switch engine := doubtEngine(a, scenario); {
	case engine != nil:
		return engine
	case strings.HasPrefix(a.Name, assumedHandler) && strings.HasSuffix(a.Name, madeUp):
		return &model.Doubt{Untested: "made-up times may be off by any factor", Settle: "fill in measured ones, and remove madeUp"}
	case strings.HasPrefix(a.Name, assumedHandler):
		return &model.Doubt{Untested: "a missing handler has no time to halve or double", Settle: "state environment." + a.Name}
	case a.Name == assumedCosts:
		return &model.Doubt{Settle: loadIt, Variants: model.HalvedAndDoubled(func(env *spec.Environment, factor float64) {
			for _, c := range defaultCosts(&env.Serve.Costs) {
				*c.used = time.Duration(float64(c.usual) * factor)
			}
		})}
	case a.Name == assumedSpeed:
		return &model.Doubt{
			Settle:   "put the nodes in a pool and state its speed, or " + loadIt,
			Variants: model.HalvedAndDoubled(func(env *spec.Environment, factor float64) { env.Serve.OtherSpeed = factor }),
		}
	case pool >= 0:
		return &model.Doubt{
			Settle: "state the pool's speed, or " + loadIt,
			Variants: model.HalvedAndDoubled(func(env *spec.Environment, factor float64) {
				env.NodePools = slices.Clone(env.NodePools)
				env.NodePools[pool].Speed, env.NodePools[pool].SpeedStated = random.Fixed(factor), true
			}),
		}
	}
	return nil
}
