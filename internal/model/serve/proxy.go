package serve

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

const (
	// A proxy whose pod has no replica stops after leastDrain, at the first check that finds it without requests.
	leastDrain       = 30 * time.Second
	drainCheckPeriod = 5 * time.Second
)

// What Serve's processes take, as measured on Ray 2.52.1. A replica's is beyond a plain actor's.
const (
	controllerAndProxyMemory = 235 << 20
	proxyMemory              = 70 << 20
	replicaOverhead          = 23 << 20
)

// proxy is the HTTP proxy in one pod.
type proxy struct {
	of      *controller
	pod     *view.Pod
	release func()
	// flow is nil until the proxy has started.
	flow *flow.Proxy
	// due is when it has started, or when its drain is next checked.
	due                                time.Duration
	needed, draining, healthy, stopped bool
}

// reconcileProxies keeps one on the head and, by default, one in each pod where a replica starts or runs.
func (c *controller) reconcileProxies() {
	for _, p := range c.ownProxies {
		p.needed = false
	}
	if c.first.ProxyLocation != serveconfig.Disabled {
		c.needProxy(c.cluster.Head())
	}
	if c.first.ProxyLocation == serveconfig.EveryNode {
		for _, app := range c.applications {
			for _, d := range app.deployments {
				for _, r := range d.replicas {
					if r.state == starting || r.state == running {
						c.needProxy(r.pod)
					}
				}
			}
		}
	}
	for _, p := range c.ownProxies {
		p.advance()
	}
	c.ownProxies = slices.DeleteFunc(c.ownProxies, func(p *proxy) bool { return p.stopped })
}

func (c *controller) needProxy(pod *view.Pod) {
	if pod == nil || !pod.Ray.Joined {
		return
	}
	p := c.proxies[pod]
	if p == nil {
		memory := int64(proxyMemory)
		if pod.Ray.Head {
			memory = controllerAndProxyMemory
		}
		p = &proxy{
			of: c, pod: pod, release: c.ray.KeepBusy(pod, "Serve's proxy", memory),
			due: c.api.Now() + c.api.Timing.ServeProcessStart.Draw(&c.stream),
		}
		c.proxies[pod], c.ownProxies = p, append(c.ownProxies, p)
	}
	p.needed = true
}

func (p *proxy) advance() {
	c, now := p.of, p.of.api.Now()
	switch {
	case p.stopped:
		return
	case p.flow == nil && !p.needed:
		p.stop()
	case p.flow == nil && now >= p.due:
		p.flow = c.plane.NewProxy(c.host(p.pod), &c.routes, c.first.RequestTimeout, c.stream.For(p.pod.Name))
	case p.flow == nil:
		c.wakeAt(p.due)
	case p.needed:
		p.draining = false
	default:
		p.drain()
	}
	p.setHealthy(p.flow != nil && !p.draining && !p.stopped && c.canRoute(p))
}

// canRoute is ready_for_traffic: a route table and, except on the head, a replica that has been seen.
func (c *controller) canRoute(p *proxy) bool {
	return p.healthy || slices.ContainsFunc(c.routes, func(route flow.Route) bool { return p.pod.Ray.Head || route.Ingress.Replicas() > 0 })
}

func (p *proxy) drain() {
	now := p.of.api.Now()
	switch {
	case !p.draining:
		p.draining, p.due = true, now+leastDrain
		p.of.api.Event(p.pod, "ProxyDraining", "")
	case now < p.due:
	case p.flow.Ongoing() == 0:
		p.stop()
		return
	default:
		p.due = now + drainCheckPeriod
	}
	p.of.wakeAt(p.due)
}

func (p *proxy) stop() {
	p.stopped = true
	delete(p.of.proxies, p.pod)
	p.release()
	if p.flow != nil {
		p.of.api.Event(p.pod, "ProxyStopped", "with %d ongoing requests", p.flow.Ongoing())
		if p.flow.Ongoing() > 0 {
			p.of.noteLoss(dropped{who: "a proxy"}, p.pod)
		}
		p.flow.Kill()
	}
	p.setHealthy(false)
}

func (p *proxy) setHealthy(healthy bool) {
	if p.healthy == healthy {
		return
	}
	p.healthy = healthy
	p.of.ray.Reprobe(p.pod)
	delete(p.of.endpoints, p.of.cluster)
	p.of.statusChanged(p.of.cluster)
}
