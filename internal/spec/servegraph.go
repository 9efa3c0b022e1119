package spec

import (
	"maps"
	"slices"

	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// ServeGraph is what an application's code would say, and its config does not: which deployments it has, and which is the ingress.
type ServeGraph struct {
	Deployments []string
	Ingress     string
	handlers    map[string]Handler
	// models are set for an application of ray.serve.llm, whose ingress calls one of them for each request.
	models []string
}

// Graph takes the deployments that the config lists, the handlers that call them, and all that those call.
// An application that lists none is the only handler that is left over, or else one deployment of its own name.
func (s *Serve) Graph(config *serveconfig.Config, app *serveconfig.Application) *ServeGraph {
	g := &ServeGraph{handlers: s.Handlers}
	if len(app.Models()) > 0 {
		g.Ingress, g.models = app.Deployments[0].Name, app.Deployments[0].Models
		g.Deployments = append([]string{g.Ingress}, g.models...)
		return g
	}
	for _, d := range app.Deployments {
		g.include(d.Name)
	}
	unlisted := s.unlistedRoots(config)
	for _, name := range unlisted {
		if slices.ContainsFunc(g.from(name).Deployments, g.has) {
			g.include(name)
		}
	}
	if len(g.Deployments) == 0 && len(unlisted) == 1 && len(config.Applications) == 1 {
		g.include(unlisted[0])
	} else if len(g.Deployments) == 0 {
		g.include(app.Name)
	}
	g.Ingress = slices.MaxFunc(g.Deployments, func(a, b string) int { return g.claimToIngress(a) - g.claimToIngress(b) })
	return g
}

// unlistedRoots are the handlers that no application lists and no other handler calls.
func (s *Serve) unlistedRoots(config *serveconfig.Config) []string {
	roots := maps.Clone(s.Handlers)
	for _, handler := range s.Handlers {
		for _, callee := range handler.Calls {
			delete(roots, callee)
		}
	}
	for _, app := range config.Applications {
		for _, d := range app.Deployments {
			delete(roots, d.Name)
		}
	}
	return slices.Sorted(maps.Keys(roots))
}

// Calls lists the deployments that one calls.
func (g *ServeGraph) Calls(name string) []string {
	switch {
	case g.models == nil:
		return g.handlers[name].Calls
	case name == g.Ingress:
		return g.models
	}
	return nil
}

func (g *ServeGraph) has(name string) bool { return slices.Contains(g.Deployments, name) }

func (g *ServeGraph) include(name string) {
	if g.has(name) {
		return
	}
	g.Deployments = append(g.Deployments, name)
	for _, callee := range g.Calls(name) {
		g.include(callee)
	}
}

// claimToIngress ranks a deployment. Of equal claims, the first listed wins.
func (g *ServeGraph) claimToIngress(name string) int {
	handler, described := g.handlers[name]
	switch {
	case handler.Ingress:
		return 4
	case slices.ContainsFunc(g.Deployments, func(caller string) bool { return slices.Contains(g.handlers[caller].Calls, name) }):
		return 0
	case len(handler.Calls) > 0:
		return 3
	case described:
		return 2
	}
	return 1
}

// Unhandled lists the deployments that requests may get to, and whose time no handler gives.
func (g *ServeGraph) Unhandled() []string {
	// Unless the ingress is known or says whom it calls, any of the others may come before or after it.
	var passedBy []string
	if g.models != nil {
		// Ray's own ingress does little more than pass requests on, which Serve's costs stand for.
		passedBy = []string{g.Ingress}
	} else if ingress := g.handlers[g.Ingress]; ingress.Ingress || len(ingress.Calls) > 0 {
		passedBy = g.unreached()
	}
	return slices.DeleteFunc(slices.Clone(g.Deployments), func(name string) bool {
		_, handled := g.handlers[name]
		return handled || slices.Contains(passedBy, name)
	})
}

// unreached lists the deployments that no request gets to.
func (g *ServeGraph) unreached() []string {
	return slices.DeleteFunc(slices.Clone(g.Deployments), g.from(g.Ingress).has)
}

// from is the part of the graph that a request to one deployment may pass.
func (g *ServeGraph) from(name string) *ServeGraph {
	part := &ServeGraph{handlers: g.handlers, Ingress: g.Ingress, models: g.models}
	part.include(name)
	return part
}

// Reached lists the deployments that a load's requests go through, the ingress first. It is empty if no manifest serves the load.
func (s *Scenario) Reached(load *Load) []string {
	for _, m := range s.Manifests() {
		service, ok := m.Object.(*view.RayService)
		if !ok || m.Key.Name != load.Service && m.Key.String() != load.Service {
			continue
		}
		if app := serveconfig.Route(service.Spec.Serve.Applications, load.Path); app != nil {
			return s.Environment.Serve.Graph(service.Spec.Serve, app).reached()
		}
	}
	return nil
}

// reached leaves out the ingress of ray.serve.llm, which is not the user's code.
func (g *ServeGraph) reached() []string {
	if g.models != nil {
		return g.models
	}
	return g.from(g.Ingress).Deployments
}
