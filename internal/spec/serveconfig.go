package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// ServeFindings are the mistakes in a RayService's serveConfigV2. They are apart from Findings, since the API server takes any text.
func (m *Manifest) ServeFindings() []metrics.Finding {
	service, ok := m.Object.(*view.RayService)
	if !ok {
		return nil
	}
	var findings []metrics.Finding
	for _, f := range service.Spec.Serve.Findings {
		finding := metrics.Finding{
			Severity: metrics.Warning, Rule: "serve-" + string(f.Outcome), Object: m.String(), Message: f.Message, Mend: f.Mend,
		}
		switch f.Outcome {
		case serveconfig.Rejected:
			finding.Severity, finding.Message = metrics.Error, "Serve rejects the whole serveConfigV2, so no application is deployed: "+f.Message
		case serveconfig.DeployFailed:
			finding.Severity, finding.Message = metrics.Error, "the application ends as DEPLOY_FAILED: "+f.Message
		case serveconfig.Misplaced:
			finding.Severity = metrics.Error
		case serveconfig.NotModelled:
			finding.Rule = RuleNotModelled
		case serveconfig.Ignored, serveconfig.Surprising:
		}
		finding.File, finding.Line = m.PositionOf("spec.serveConfigV2").File, m.ServeLine(f.Line)
		findings = append(findings, finding)
	}
	return findings
}

// ServeLine is the line of the file that holds a line of serveConfigV2, or else that of the field.
func (m *Manifest) ServeLine(within int) int {
	text, at, _ := m.doc().find([]string{"spec", "serveConfigV2"})
	if text.literal {
		return text.Line + within
	}
	return at.Line
}

// serveWarnings are the configs' findings, which do not stop a run, and the places where the handlers do not fit the configs.
func (s *Scenario) serveWarnings() []metrics.Finding {
	var warnings []metrics.Finding
	warn := func(f metrics.Finding) {
		f.Severity = metrics.Warning
		if !slices.Contains(warnings, f) {
			warnings = append(warnings, f)
		}
	}
	serve, deployments, loaded := &s.Environment.Serve, []string{}, slices.ContainsFunc(s.Steps, isLoad)
	for _, m := range s.Manifests() {
		service, ok := m.Object.(*view.RayService)
		if !ok {
			continue
		}
		for _, f := range m.ServeFindings() {
			warn(f)
		}
		for _, app := range service.Spec.Serve.Applications {
			graph := serve.Graph(service.Spec.Serve, &app)
			deployments = append(deployments, graph.Deployments...)
			if unreached := graph.unreached(); len(unreached) > 0 && loaded && !serve.Handlers[graph.Ingress].Ingress {
				at := m.PositionOf("spec.serveConfigV2")
				warn(metrics.Finding{
					Rule: "serve-graph", Object: m.String(), File: at.File, Line: at.Line,
					Message: fmt.Sprintf("in application %s, requests are taken to go to %s and never to %s", app.Name, graph.Ingress,
						strings.Join(unreached, ", ")),
					Mend: "say who calls whom with calls, or mark the ingress, under environment.serve.handlers",
				})
			}
		}
	}
	for i := 0; serve.written != nil && len(deployments) > 0 && i < len(serve.written.keys); i++ {
		if key := serve.written.keys[i]; !slices.Contains(deployments, key.text) {
			warn(metrics.Finding{
				Rule: "serve-graph", Object: "handler " + key.text, File: key.File, Line: key.Line,
				Message: "no application has a deployment of this name, so the handler is not used",
				Mend:    new(input.Error).WithMend("remove it").WithChoices(key.text, slices.Compact(slices.Sorted(slices.Values(deployments)))).Mend,
			})
		}
	}
	return append(warnings, serve.madeUpWarnings()...)
}

func (s *Serve) madeUpWarnings() []metrics.Finding {
	if s.written == nil {
		return nil
	}
	keys := slices.DeleteFunc(slices.Clone(s.written.keys), func(key *node) bool { return !s.Handlers[key.text].MadeUp })
	if len(keys) == 0 {
		return nil
	}
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.text
	}
	return []metrics.Finding{{
		Severity: metrics.Warning, Rule: "made-up", Object: "handler " + strings.Join(names, ", "), File: keys[0].File, Line: keys[0].Line,
		Message: "the times are made up, so no simulated rate or latency says anything of the real service",
		Mend:    "fill in measured ones, or fit them with `raysim calibrate`, and remove madeUp",
	}}
}
