package serve

import (
	"reflect"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

const (
	// loopSleep is what Serve counts its delays in, and loopPeriod what a loop really takes, with its work.
	loopSleep  = 100 * time.Millisecond
	loopPeriod = 105 * time.Millisecond
)

// controller is Serve in one cluster. It runs its loop only when something has changed or is due.
type controller struct {
	*Model
	cluster *view.RayCluster
	stream  random.Stream
	loop    *engine.Timer
	// since is when the controller is, or was, up.
	since  time.Duration
	halted bool

	// first is the config that fixed the proxies' settings.
	first    *serveconfig.Config
	capacity *float64
	// rising means that the capacity was last raised, or came with the applications.
	rising bool

	applications []*application
	routes       flow.Routes
	ownProxies   []*proxy
	// occupants counts the replicas in each pod.
	occupants map[*view.Pod]int
}

func newController(m *Model, cluster *view.RayCluster, first *serveconfig.Config) *controller {
	c := &controller{Model: m, cluster: cluster, first: first, stream: m.api.Stream(component, cluster.Key.String()),
		occupants: map[*view.Pod]int{}}
	c.loop = m.api.NewTimer(component, c.reconcile)
	c.since = m.api.Now() + time.Duration(c.stream.Float64()*float64(loopPeriod))
	return c
}

func (c *controller) wake() { c.wakeAt(c.api.Now()) }

// wakeAt asks for the first loop after a time.
func (c *controller) wakeAt(at time.Duration) {
	if !c.halted {
		c.loop.NoLaterThan(engine.NextTick(at, c.since, loopPeriod))
	}
}

func (c *controller) halt() {
	c.halted = true
	c.loop.Stop()
}

// recover restarts a controller whose state the GCS has kept.
func (c *controller) recover() {
	c.halted = false
	c.since = c.api.Now() + c.api.Timing.ServeProcessStart.Draw(&c.stream)
	c.wake()
}

func (c *controller) apply(config *serveconfig.Config, capacity *float64) {
	switch {
	case capacity == nil:
		c.rising = false
	case !c.hasApplications(config):
		c.rising = true
	case c.capacity == nil || *capacity != *c.capacity:
		c.rising = c.capacity != nil && *capacity > *c.capacity
	}
	c.capacity = capacity
	for _, app := range c.applications {
		app.wanted = nil
	}
	for i := range config.Applications {
		c.application(config.Applications[i].Name).want(config, &config.Applications[i])
	}
	c.publish()
	c.wake()
}

func (c *controller) hasApplications(config *serveconfig.Config) bool {
	return slices.EqualFunc(c.applications, config.Applications,
		func(have *application, want serveconfig.Application) bool { return have.name == want.Name })
}

func (c *controller) application(name string) *application {
	if i := slices.IndexFunc(c.applications, func(app *application) bool { return app.name == name }); i >= 0 {
		return c.applications[i]
	}
	app := &application{controller: c, name: name}
	c.applications = append(c.applications, app)
	return app
}

func (c *controller) reconcile() {
	c.routes = c.routes[:0]
	for _, app := range c.applications {
		app.reconcile()
		if app.route.Ingress != nil {
			c.routes = append(c.routes, app.route)
		}
	}
	c.applications = slices.DeleteFunc(c.applications, (*application).deleted)
	c.reconcileProxies()
	c.publish()
}

func (c *controller) publish() {
	statuses := make([]view.ApplicationStatus, len(c.applications))
	for i, app := range c.applications {
		statuses[i] = app.status()
	}
	if !reflect.DeepEqual(statuses, c.cluster.Serve) {
		c.cluster.Serve = statuses
		c.statusChanged(c.cluster)
	}
}

// noteLoss says why a process ended with requests in hand.
func (c *controller) noteLoss(loss dropped, pod *view.Pod) {
	if service, ok := c.cluster.Owner.(*view.RayService); ok {
		node := pod.Status.Node
		loss.clusterDeleted, loss.podEnded = c.cluster.Gone, !pod.Active()
		if node != nil && (node.Status.Silent || node.Gone) {
			loss.nodeDown = node.Name
		}
		service.Dropped = c.api.DecideBecause(loss, pod.End)
	}
}
