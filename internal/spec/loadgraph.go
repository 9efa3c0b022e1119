package spec

import (
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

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

// EndingWith returns the scenario up to one of its loads, with another in its place, and without any earlier load and what follows that.
func (s *Scenario) EndingWith(own, other *Load) *Scenario {
	changed := *s
	changed.Steps = nil
	loaded := false
	for _, step := range s.Steps {
		switch action := step.Action.(type) {
		case *Load:
			if action == own {
				changed.Steps = append(changed.Steps, step.with(other))
				return &changed
			}
			loaded = true
		default:
			// What follows a load may wait for it, or judge it.
			if !loaded {
				changed.Steps = append(changed.Steps, step)
			}
		}
	}
	return &changed
}
