package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

const standInName = "stand-in"

// service is the first RayService that is applied, or nil.
func (r *replay) service() *spec.Manifest {
	for _, m := range r.given {
		if _, ok := m.Object.(*view.RayService); ok {
			return m
		}
	}
	return nil
}

// handlersOf are those of an application that the sources measured, the slowest first. That one is taken for the ingress, whose
// time includes that of its calls.
func (r *replay) handlersOf(application string) (handlers []past.Handler) {
	for _, record := range r.Records {
		for _, handler := range record.Handlers {
			if handler.Application == application || application == "" {
				handlers = append(handlers, handler)
			}
		}
	}
	slices.SortStableFunc(handlers, func(a, b past.Handler) int {
		return cmp.Or(cmp.Compare(len(b.Benchmarks), len(a.Benchmarks)), cmp.Compare(b.Time.Mean, a.Time.Mean))
	})
	return handlers
}

// standIn is a RayService that holds nothing back, for loads whose own was not given.
func (r *replay) standIn() []byte {
	var applications, seen []string
	for _, l := range r.loads {
		if slices.Contains(seen, l.Application) {
			continue
		}
		name, route := cmp.Or(l.Application, "app"), "/"
		if len(seen) > 0 || l.Application != "" {
			route = "/" + numbered(past.Name(name), len(seen))
		}
		ingress := past.Handler{Deployment: numbered("Model", len(seen))}
		if handlers := r.handlersOf(l.Application); len(handlers) > 0 {
			ingress = handlers[0]
		}
		seen = append(seen, l.Application)
		applications = append(applications, fmt.Sprintf("- name: %q", name), "  import_path: app:app", "  route_prefix: "+route,
			"  deployments:",
			fmt.Sprintf("    - {name: %q, num_replicas: %d, max_ongoing_requests: 100000, ray_actor_options: {num_cpus: 0}}",
				ingress.Deployment, max(1, ingress.Replicas)))
	}
	r.assume("no RayService was given, so one without limits stands in: give yours, to see its queues and refusals")
	// Users whose requests took no time at all would send for ever at one instant.
	if !slices.ContainsFunc(r.loads, func(l *load) bool { return l.Closed && l.Latency.IsZero() && l.TTFT.IsZero() }) {
		r.serve = append(r.serve, "costs: none")
	}
	return []byte(strings.Join(slices.Concat(
		[]string{"apiVersion: ray.io/v1", "kind: RayService", "metadata: {name: " + standInName + "}", "spec:", "  serveConfigV2: |",
			"    applications:"},
		output.Indented(6, applications...),
		output.Indented(2, "rayClusterConfig:", "  headGroupSpec:", "    rayStartParams: {}", "    template:", "      spec:",
			"        tolerations: [{operator: Exists, effect: NoSchedule}]",
			"        containers: [{name: ray, image: \""+rayImage+"\", resources: {requests: {cpu: 1}}}]\n"),
	), "\n"))
}

// applicationFor is the one of the load's name or else, for a source that names none, the first that takes requests.
func (r *replay) applicationFor(l *load) (*spec.Manifest, *serveconfig.Application) {
	for _, m := range r.given {
		service, ok := m.Object.(*view.RayService)
		if !ok {
			continue
		}
		for i, app := range service.Spec.Serve.Applications {
			if app.RoutePrefix != "" && (app.Name == l.Application || l.Application == "") {
				return m, &service.Spec.Serve.Applications[i]
			}
		}
	}
	return nil, nil
}
