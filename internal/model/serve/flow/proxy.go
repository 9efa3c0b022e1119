package flow

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// Route leads the requests under a path to an application's ingress.
type Route struct {
	Prefix  string
	Ingress *Deployment
}

// Routes is a cluster's route table, which its proxies share.
type Routes []Route

// Match finds the ingress of the longest prefix that covers a path, or nil.
func (routes Routes) Match(path string) *Deployment {
	var best Route
	for _, route := range routes {
		if serveconfig.Covers(route.Prefix, path) && len(route.Prefix) > len(best.Prefix) {
			best = route
		}
	}
	return best.Ingress
}

// Proxy is a running HTTP proxy.
type Proxy struct {
	process
	routes *Routes
	// open holds the unanswered requests, oldest first, which is also the order in which they time out.
	open    list[request]
	timeout time.Duration
	expiry  *engine.Timer
	// reachedBy are the loads that have sent it a request since their last tick.
	reachedBy []*Generator
}

// NewProxy starts a proxy. A timeout of 0 is none.
func (p *Plane) NewProxy(host Host, routes *Routes, timeout time.Duration, stream random.Stream) *Proxy {
	proxy := &Proxy{routes: routes, timeout: timeout}
	proxy.start(p, host, stream)
	proxy.expiry = p.clock.NewTimer(owner, proxy.expire)
	return proxy
}

// Ongoing counts the unanswered requests.
func (p *Proxy) Ongoing() int { return p.open.len }

// Kill ends the proxy, and breaks its connections.
func (p *Proxy) Kill() {
	p.dead = true
	p.expiry.Stop()
	for p.open.len > 0 {
		p.cutShort(p.open.first(), view.NoConnection)
	}
	p.kill()
}

func (p *Proxy) accept(c *call) {
	req := p.plane.newRequest()
	req.call, req.proxy, c.request = c, p, req
	p.open.append(&req.inProxy)
	if p.timeout > 0 && !p.expiry.IsSet() {
		p.expiry.Reset(p.timeout)
	}
	p.post(outer, message{kind: httpRequest, request: req})
}

func (p *Plane) receive(req *request) {
	if req.abandoned() {
		p.discard(req)
		return
	}
	ingress := req.proxy.ingress(req.call.generator.load.Path)
	if ingress == nil {
		p.answer(req, statusNotFound)
		return
	}
	for _, name := range ingress.Unhandled {
		// A model asks for its own measurements, once a request gets to it.
		if load := req.call.generator.view; !ingress.Dispatches && !slices.Contains(load.Unhandled, name) {
			load.Unhandled = append(load.Unhandled, name)
		}
	}
	req.proxy.routerTo(ingress, true).assign(req)
}

// ingress gives a load that names no path the first application.
func (p *Proxy) ingress(path string) *Deployment {
	if routes := *p.routes; path == "" && len(routes) > 0 {
		return routes[0].Ingress
	}
	return p.routes.Match(path)
}

func (p *Proxy) expire() {
	for p.open.len > 0 {
		oldest := p.open.first()
		if due := oldest.arrived + p.timeout; due > p.plane.clock.Now() {
			p.expiry.ResetAt(due)
			return
		}
		p.cutShort(oldest, statusTimeout)
	}
}

func (p *Proxy) cutShort(req *request, status view.ReplyStatus) {
	c := req.call
	p.plane.abandon(req)
	c.generator.conclude(c, status)
}
