package spec

import (
	"slices"
	"strings"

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
		var best *serveconfig.Application
		for i, app := range service.Spec.Serve.Applications {
			matches := app.RoutePrefix != "" && (load.Path == "" || strings.HasPrefix(load.Path, app.RoutePrefix))
			if matches && (best == nil || load.Path != "" && len(app.RoutePrefix) > len(best.RoutePrefix)) {
				best = &service.Spec.Serve.Applications[i]
			}
		}
		if best != nil {
			graph := s.Environment.Serve.Graph(service.Spec.Serve, best)
			passedBy := append(graph.unreached(), graph.Ingress)
			return append([]string{graph.Ingress},
				slices.DeleteFunc(graph.Deployments, func(name string) bool { return slices.Contains(passedBy, name) })...)
		}
	}
	return nil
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
