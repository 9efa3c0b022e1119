package kuberay

import (
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/serve"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

const (
	serviceControllerName = "the RayService controller"
	// requeue runs from the end of one pass to the next.
	requeue = 2 * time.Second
)

type serviceController struct {
	api      *kube.API
	serve    *serve.Model
	queue    *kube.Queue[*view.RayService]
	services map[*view.RayService]*serviceMemory
	clusters map[*view.RayCluster]*notes
}

// serviceMemory is what the controller knows of a service beyond its status.
type serviceMemory struct {
	finalized bool
	// lastErr is what the last pass ended in.
	lastErr error
	// lastPass and period are the grid on which the real controller looks, and this one wakes.
	lastPass, period time.Duration
	// skew is how far the wall clock is into its second when the trial begins.
	skew time.Duration
}

// notes are a cluster's annotations, and what the operator keeps about it in memory.
type notes struct {
	hash   specHash
	groups int
	// sent is the config that the cluster last got, or nil.
	sent     *serveconfig.Config
	deleteAt time.Duration
}

type specHash struct {
	written  string
	admitted bool
}

// StartServices runs the RayService controller, which reaches Serve through a cluster's dashboard and proxies.
func (o *Operator) StartServices(onServe *serve.Model) {
	api := o.api
	c := &serviceController{api: api, serve: onServe, services: map[*view.RayService]*serviceMemory{}, clusters: map[*view.RayCluster]*notes{}}
	c.queue, o.services = kube.NewQueue(api, serviceControllerName, c.reconcile), c
	kube.Watch(api, func(service *view.RayService, change kube.Change) {
		if change.Has(kube.Added | kube.SpecChanged | kube.Removed) {
			c.queue.Add(service)
		}
	})
	kube.Watch(api, func(cluster *view.RayCluster, change kube.Change) {
		if service, ok := cluster.Owner.(*view.RayService); ok {
			c.queue.Add(service)
		}
		if change.Has(kube.Removed) {
			delete(c.clusters, cluster)
		}
	})
	kube.Watch(api, func(pod *view.Pod, _ kube.Change) {
		if cluster, ok := pod.Owner.(*view.RayCluster); ok {
			c.poll(cluster)
		}
	})
	onServe.WatchStatus(c.poll)
}

// poll asks for the pass that would have come anyway, since something has changed that the controller does not watch.
func (c *serviceController) poll(cluster *view.RayCluster) {
	service, _ := cluster.Owner.(*view.RayService)
	if m := c.services[service]; m != nil {
		c.queue.AddAfter(service, engine.NextTick(c.api.Now(), m.lastPass, m.period)-c.api.Now())
	}
}

func (c *serviceController) reconcile(service *view.RayService) kube.Result {
	if service.Deleting || ignores(c.api.Env, service, service.Spec.API.ManagedBy) {
		delete(c.services, service)
		return kube.Result{}
	}
	m := c.services[service]
	if m == nil {
		stream := c.api.Stream(serviceControllerName, service.Key.String())
		const callsInAPass = 4
		m = &serviceMemory{
			period: requeue + callsInAPass*c.api.Timing.APICall.Draw(&stream), skew: time.Duration(stream.Float64() * float64(time.Second)),
		}
		c.services[service] = m
	}
	m.lastPass = c.api.Now()
	p := &servicePass{
		serviceController: c, serviceMemory: m, service: service, spec: &service.Spec, status: service.Status, now: c.api.Now(), due: view.Never,
	}
	return p.finish(p.run())
}
