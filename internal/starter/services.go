package starter

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

const (
	madeUpTokens = "tokens: {input: {uniform: [500, 1500]}, output: {uniform: [100, 300]}}"
	// madeUpEngine is of the order of a small model on one GPU, and was measured nowhere.
	madeUpEngine = `madeUp: true
startup: 2m
llm:
  # Put the path of what "vllm bench serve --save-result --append-result" wrote here, or its means at a few concurrencies.
  measurements: |
    concurrency,input_tokens,output_tokens,ttft_ms,tpot_ms
    1,1000,200,80,15
    8,1000,200,160,19
    32,1000,200,320,32`
	// madeUpWait is in milliseconds, and is shared among the deployments that a request passes.
	madeUpWait = 200
)

// services collects the handlers of a scenario, which go by the deployment's name alone.
type services struct {
	named    map[string]bool
	handlers []string
}

func (s *services) environment() []string {
	if len(s.handlers) == 0 {
		return nil
	}
	return slices.Concat([]string{
		"serve:",
		"  # FILL IN: no manifest says what the code does, so these are made up. Put your own in their place, and remove madeUp.",
		"  handlers:",
	}, output.Indented(4, s.handlers...))
}

func (s *services) handle(deployment string, handler ...string) {
	if s.named[deployment] {
		return
	}
	s.named[deployment] = true
	if key := strconv.Quote(deployment) + ":"; len(handler) == 1 {
		s.handlers = append(s.handlers, key+" "+handler[0])
	} else {
		s.handlers = append(append(s.handlers, key), output.Indented(2, handler...)...)
	}
}

// endpoint is what one load goes to: an application, or one of its models.
type endpoint struct {
	service, name string
	config        *serveconfig.Config
	app           *serveconfig.Application
	// path has the deployments that a request passes, as far as the config lists them. The one that does the work is first.
	path []serveconfig.Deployment
	// fields are those of its loads' steps.
	fields string
}

// tryOut gives a service's deployments handlers, and its applications loads.
func (s *services) tryOut(service *view.RayService, name string) (steps []string) {
	config := service.Spec.Serve
	var endpoints []endpoint
	for i := range config.Applications {
		app := &config.Applications[i]
		if app.RoutePrefix == "" {
			continue
		}
		e := endpoint{service: name, name: name + "-" + app.Name, config: config, app: app, path: app.Deployments}
		if len(app.Models()) == 0 {
			s.handleCode(app, config)
			e.fields = fmt.Sprintf("service: %q, path: %q", name, app.RoutePrefix)
			endpoints = append(endpoints, e)
		}
		for _, model := range app.Models() {
			s.handle(model.Name, lines(madeUpEngine)...)
			e.name, e.path = name+"-"+model.LLM.Model, []serveconfig.Deployment{model, app.Deployments[0]}
			path := strings.TrimSuffix(app.RoutePrefix, "/") + "/v1/completions"
			e.fields = fmt.Sprintf("service: %q, path: %q, %s", name, path, tokensFor(model.LLM))
			if len(app.Models()) > 1 {
				e.fields += fmt.Sprintf(", model: %q", model.LLM.Model)
			}
			endpoints = append(endpoints, e)
		}
	}
	for _, e := range endpoints[:min(len(endpoints), mostTried)] {
		steps = slices.Concat(steps, e.serves(), e.scales())
	}
	return steps
}

// tokensFor keeps a request within the model's length.
func tokensFor(llm *serveconfig.LLM) string {
	const longestMadeUp = 1800
	if most := llm.MaxModelLen; most > 0 && most < longestMadeUp {
		return fmt.Sprintf("tokens: {input: %d, output: %d}", max(1, most/2), max(1, most/4))
	}
	return madeUpTokens
}

// handleCode takes the first deployment for the ingress, and has it call the others.
func (s *services) handleCode(app *serveconfig.Application, config *serveconfig.Config) {
	names := []string{app.Name}
	if len(app.Deployments) > 0 {
		names = names[:0]
	}
	shared := false
	for _, d := range app.Deployments {
		names = append(names, d.Name)
		namesake := func(other serveconfig.Deployment) bool { return other.Name == d.Name }
		lists := func(other serveconfig.Application) bool {
			return other.Name != app.Name && slices.ContainsFunc(other.Deployments, namesake)
		}
		shared = shared || s.named[d.Name] || slices.ContainsFunc(config.Applications, lists)
	}
	for i, name := range names {
		handler := fmt.Sprintf("madeUp: true, cpu: 2ms, wait: %dms", max(1, madeUpWait/len(names)))
		switch {
		case i > 0 || len(names) == 1:
		case shared:
			// Its calls would be those of the namesake in another application too.
			handler += ", ingress: true"
		default:
			handler += ", calls: " + output.Inline(names[1:])
		}
		s.handle(name, "{"+handler+"}")
	}
}

func (e endpoint) isModel() bool { return len(e.path) > 0 && e.path[0].LLM != nil }

// serves sends a light load, and expects answers in good time.
func (e endpoint) serves() []string {
	steps := []string{"# FILL IN: your own load, and what you promise of it."}
	if slices.ContainsFunc(e.path, func(d serveconfig.Deployment) bool { return d.Autoscaling != nil && d.Autoscaling.Min == 0 }) {
		steps = append(steps, fmt.Sprintf("- load: {name: %q, %s, users: 1, count: 1, timeout: 15m}", e.name+"-first", e.fields),
			expectation(e.name+" wakes from zero", fmt.Sprintf("loads[%s].total.errors == 0", celText(e.name+"-first")), 0))
	}
	total := fmt.Sprintf("loads[%s].total", celText(e.name))
	promise := expectation(e.name+" is quick", total+".p99 < duration('1s')", 0)
	if e.isModel() {
		promise = expectation(e.name+" gives its first token soon", total+".ttftP99 < duration('2s')", 0)
	}
	return append(steps, fmt.Sprintf("- load: {name: %q, %s, rate: 2, duration: 2m}", e.name, e.fields),
		expectation(e.name+" answers", total+".errors == 0", 0), promise)
}

// scales sends more users than the first deployment's target, and expects another replica.
func (e endpoint) scales() []string {
	// An engine that does not scale for this many is not meant to. Other handlers are too quick to hold that many behind one proxy.
	const manyForAnEngine, manyForCode = 256, 32
	if len(e.path) == 0 || e.path[0].Autoscaling == nil || e.config.TargetCapacity != nil {
		return nil
	}
	scaling := e.path[0].Autoscaling
	from := max(scaling.Min, scaling.Initial, 1)
	users := math.Ceil(scaling.Target * float64(2*from))
	if e.isModel() && scaling.Target >= serveconfig.Unlimited {
		users = float64(manyForAnEngine * from)
	}
	if scaling.Max <= from || e.isModel() && users > 8*manyForAnEngine || !e.isModel() && users > manyForCode {
		return nil
	}
	surge := e.name + "-surge"
	grown := fmt.Sprintf("services['%s'].replicas > %d", e.service, e.leastReplicas()+from)
	return []string{
		fmt.Sprintf("- load: {name: %q, %s, users: %g, background: true}", surge, e.fields, users),
		expectation(e.name+" scales up", grown, scaling.UpDelay+scaling.LookBack+patience),
		fmt.Sprintf("- stop: %q", surge),
	}
}

// leastReplicas are those that the service's other deployments are sure to have under the endpoint's load.
func (e endpoint) leastReplicas() (replicas int) {
	for _, app := range e.config.Applications {
		if len(app.Deployments) == 0 {
			replicas++
		}
		for _, d := range app.Deployments {
			onPath := app.Name == e.app.Name && slices.ContainsFunc(e.path, func(p serveconfig.Deployment) bool { return p.Name == d.Name })
			switch {
			case onPath && d.Name == e.path[0].Name:
			case d.Autoscaling == nil:
				replicas += d.Replicas
			case onPath && e.isModel():
				replicas += max(d.Autoscaling.Min, 1)
			default:
				replicas += d.Autoscaling.Min
			}
		}
	}
	return replicas
}
